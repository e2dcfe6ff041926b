class_name StudioContext
extends RefCounted
## What the studio hands down to its parts. Any node in its scene that has a method
## `setup(context: StudioContext)` receives it once, in tree order, when all nodes are ready.

var settings: Settings
var actions: Actions
var notices: Notices
var dialogs: Dialogs

## Read it freely, but change its cells through [member document].
var grid: LifeGrid
var document: Document
var playback: Playback
var timeline: Timeline
var files: PatternFiles

var colours: Colours
var stage: Stage
var toolbox: Toolbox
var dock: SideDock

var overlay := LifeOverlay.new()
var budgets := Budgets.new()

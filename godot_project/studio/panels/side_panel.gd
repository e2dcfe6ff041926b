class_name SidePanel
extends VBoxContainer
## A page of the [SideDock].

## The action that opens and closes it. Its label is the page's title, and its icon the button's.
@export var action: StringName

//! The Torus Life GDExtension. Its doc comments on classes and members are the editor's F1 help.
//!
//! | Module | Job |
//! |---|---|
//! | `grid` | `LifeGrid`: properties, methods and signals |
//! | `simulation` | A grid's cells and the worker that steps them, behind one interface for both back ends |
//! | `gpu` | The cells in storage buffers, and the compute shaders that step, count and paint them |
//! | `picture` | From cells to textures |
//! | `views` | `LifeTorus3D` and `LifeView2D` |
//! | `pattern`, `palette`, `overlay`, `task`, `analysis`, `animation` | The other classes |
//! | `files`, `import` | Godot's paths, and pattern files as resources |
//! | `job`, `frame_hook` | Work on other threads, and calls once a frame |
//!
//! Only the thread that owns a node calls Godot. Workers and tasks see plain Rust values.

mod analysis;
mod animation;
mod convert;
mod failure;
mod files;
mod frame_hook;
mod gpu;
mod grid;
mod import;
mod job;
mod lock;
mod overlay;
mod palette;
mod pattern;
mod picture;
mod simulation;
mod task;
mod views;

#[expect(unsafe_code, reason = "Godot calls the library through a C entry point")]
mod entry {
    use godot::prelude::*;

    struct TorusLife;

    // SAFETY: this is the library's only entry point, and all its threads end before it unloads.
    #[gdextension]
    unsafe impl ExtensionLibrary for TorusLife {
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::job::stop_all();

                crate::simulation::release_engine();
                crate::gpu::release_programs();
            }
        }
    }
}

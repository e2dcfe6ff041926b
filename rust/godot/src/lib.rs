//! The Torus Life GDExtension.

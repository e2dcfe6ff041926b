//! The Torus Life command line.

fn main() {}

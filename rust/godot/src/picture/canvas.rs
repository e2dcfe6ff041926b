//! A texture that shows a window of a grid, whichever back end paints it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use torus_life_core::Size;

use super::{Style, Window};
use crate::palette::Colors;

/// A picture to be painted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub canvas: u64,
    /// The size of grid that the window was chosen for.
    pub grid: Size,
    pub window: Window,
    pub style: Style,
    pub colors: Arc<Colors>,
}

/// A picture from the CPU, on its way to its canvas.
pub struct Painting {
    pub order: Order,
    /// The revision of the cells that it shows.
    pub revision: u64,
    pub pixels: Vec<[u8; 4]>,
}

pub struct Canvas {
    id: u64,
    style: Style,
    texture: Gd<ImageTexture>,
    image: Gd<Image>,
    /// The image's bytes, kept so that a frame allocates nothing.
    bytes: PackedByteArray,
    shown: Option<(Order, u64)>,
}

impl Canvas {
    pub fn new(style: Style) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut canvas = Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            style,
            texture: ImageTexture::new_gd(),
            image: Image::new_gd(),
            bytes: PackedByteArray::new(),
            shown: None,
        };
        canvas.fill_image(Size::new(1, 1), &[[0; 4]]);
        canvas.texture.set_image(&canvas.image);
        canvas
    }

    pub fn texture(&self) -> &Gd<ImageTexture> {
        &self.texture
    }

    /// What the texture holds now.
    pub fn shown(&self) -> Option<&Order> {
        self.shown.as_ref().map(|(order, _)| order)
    }

    pub fn order(&self, grid: Size, window: Window, colors: &Arc<Colors>) -> Order {
        Order { canvas: self.id, grid, window, style: self.style, colors: colors.clone() }
    }

    /// The revision of the cells in the texture, if it is otherwise as `order` asks.
    pub fn revision(&self, order: &Order) -> Option<u64> {
        self.shown.as_ref().filter(|(shown, _)| shown == order).map(|&(_, revision)| revision)
    }

    pub fn upload(&mut self, Painting { order, revision, pixels }: Painting) {
        self.fill_image(order.window.texels, &pixels);
        if self.shown().is_some_and(|shown| shown.window.texels == order.window.texels) {
            self.texture.update(&self.image);
        } else {
            self.texture.set_image(&self.image);
        }
        self.shown = Some((order, revision));
    }

    fn fill_image(&mut self, size: Size, pixels: &[[u8; 4]]) {
        // While the image shares the bytes, writing to them would copy them first.
        self.image.set_data(1, 1, false, Format::L8, &PackedByteArray::from([0]));
        self.bytes.resize(pixels.len() * 4);
        self.bytes.as_mut_slice().copy_from_slice(pixels.as_flattened());
        self.image.set_data(
            size.width as i32,
            size.height as i32,
            true,
            Format::RGBA8,
            &self.bytes,
        );
    }
}

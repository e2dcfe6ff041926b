//! A texture that shows a window of a grid, whichever back end paints it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer};
use godot::prelude::*;
use torus_life_core::Size;

use super::{Style, Window};
use crate::convert;
use crate::gpu::{Board, Easel};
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
    /// What stands behind the texture, if the GPU painted it last.
    easel: Option<Easel>,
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
            easel: None,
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

    /// Does the first half of an upload, which takes the painting's pixels.
    pub fn stage(&mut self, painting: &mut Painting) {
        if !painting.pixels.is_empty() {
            self.fill_image(painting.order.window.texels, &std::mem::take(&mut painting.pixels));
        }
    }

    pub fn upload(&mut self, mut painting: Painting) {
        self.stage(&mut painting);
        let Painting { order, revision, .. } = painting;
        let texels = self.shown().map(|shown| shown.window.texels);
        if self.easel.is_none() && texels == Some(order.window.texels) {
            self.texture.update(&self.image);
        } else {
            self.texture.set_image(&self.image);
            self.easel = None;
        }
        self.shown = Some((order, revision));
    }

    /// Has the GPU paint the texture. It stays the same object, so materials need not know.
    pub fn paint(&mut self, board: &mut Board, order: &Order, revision: u64) {
        let (mut server, texture) = (RenderingServer::singleton(), self.texture.get_rid());
        let texels = order.window.texels;
        self.shown = Some((order.clone(), revision));
        if self.easel.as_ref().is_none_or(|easel| easel.size() != texels) {
            let easel = match Easel::new(order) {
                Ok(easel) => easel,
                Err(refusal) => return godot_error!("The cells cannot be shown: {refusal}."),
            };
            let replacement = server.texture_rd_create(easel.texture());
            server.texture_replace(texture, replacement);
            self.easel = Some(easel);
            self.texture.set_size_override(convert::from_size(texels));
            self.texture.emit_changed();
        }
        self.easel.iter_mut().for_each(|easel| easel.paint(board, order));
        // An idle window draws again only after a call to the server. This one changes nothing.
        server.texture_set_force_redraw_if_visible(texture, false);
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

impl Drop for Canvas {
    /// Whoever still holds the texture must not be left with one that the easel has freed.
    fn drop(&mut self) {
        if self.easel.is_some() {
            let is_held = self.style == Style::Plain && self.texture.get_reference_count() > 1;
            let last_picture = is_held.then(|| self.texture.get_image()).flatten();
            self.fill_image(Size::new(1, 1), &[[0; 4]]);
            self.texture.set_image(last_picture.as_ref().unwrap_or(&self.image));
        }
    }
}

//! A screen for the tests that draw.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::{Need, require};
use crate::process::Running;

/// Whether this is a Linux with no graphics card, where Vulkan is three times as slow as OpenGL.
pub fn draws_in_software() -> bool {
    let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    cfg!(target_os = "linux") && !devices.iter().any(|device| Path::new(device).exists())
}

/// On Linux, a private Xvfb with software OpenGL and Vulkan. Elsewhere, the desktop.
pub struct Display {
    xvfb: Option<(String, Running)>,
}

impl Display {
    pub fn desktop() -> Self {
        Self { xvfb: None }
    }

    pub fn start() -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Ok(Self::desktop());
        }
        require(&[
            Need::program("Xvfb", "xvfb"),
            Need::library("libgl1"),
            Need::library("libgl1-mesa-dri"),
            Need::library("libvulkan1"),
            Need::library("mesa-vulkan-drivers"),
            // Godot loads these at run time, and has no X11 driver without them.
            Need::library("libxcursor1"),
            Need::library("libxi6"),
            Need::library("libxinerama1"),
            Need::library("libxkbcommon0"),
            Need::library("libxrandr2"),
        ])?;
        // Xvfb picks a free number, and prints it once it is ready for clients.
        let arguments = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let mut server = Running::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        )?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(!number.trim().is_empty(), "Xvfb did not start");
        Ok(Self { xvfb: Some((format!(":{}", number.trim()), server)) })
    }

    /// Makes Godot, or a program exported from it, open its window here and keep silent.
    pub fn host(&self, godot: &mut Command, renderer: &str) {
        godot.args(["--audio-driver", "Dummy", "--rendering-method", renderer]);
        if let Some((name, _)) = &self.xvfb {
            godot.env("DISPLAY", name).env_remove("WAYLAND_DISPLAY");
        }
    }
}

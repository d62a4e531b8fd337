//! Pixels in main memory: generated textures on their way in, and screenshots on their way out.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use super::Gpu;

#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// A square, with channels from 0 to 1.
    pub(super) fn from_fn(size: usize, pixel: impl Fn(usize, usize) -> [f32; 4]) -> Self {
        let byte = |value: f32| (value * 255.0 + 0.5) as u8;
        let pixels = (0..size * size).map(|at| pixel(at % size, at / size).map(byte)).collect();
        Self { width: size, height: size, pixels }
    }

    pub fn pixel(&self, column: usize, row: usize) -> [u8; 4] {
        self.pixels[row * self.width + column]
    }

    /// One channel as a shader would read it from a repeating square whose side is a power of two.
    pub(super) fn sample(&self, u: f32, v: f32, channel: usize) -> f32 {
        let (x, y) = (u * self.width as f32 - 0.5, v * self.height as f32 - 0.5);
        let (left, top) = (x.floor(), y.floor());
        let wrap = |at: f32, step: i64| (at as i64 + step) as usize & (self.width - 1);
        let at = |right, down| f32::from(self.pixel(wrap(left, right), wrap(top, down))[channel]);
        let row = |down| at(0, down) + (at(1, down) - at(0, down)) * (x - left);
        (row(0) + (row(1) - row(0)) * (y - top)) / 255.0
    }

    pub fn save_png(&self, path: &Path) -> io::Result<()> {
        let file = BufWriter::new(File::create(path)?);
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    /// Uploads a square image with all of its smaller levels.
    pub(super) fn upload(&self, gpu: &Gpu) -> wgpu::TextureView {
        let side = self.width as u32;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: side.ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        self.write(gpu, &view);
        view
    }

    /// Replaces one of the same size.
    pub(super) fn write(&self, gpu: &Gpu, to: &wgpu::TextureView) {
        let smaller = |level: &Cow<Self>| (level.width > 1).then(|| Cow::Owned(level.halved()));
        for (level, mip_level) in std::iter::successors(Some(Cow::Borrowed(self)), smaller).zip(0..)
        {
            let side = level.width as u32;
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..to.texture().as_image_copy() },
                level.pixels.as_flattened(),
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() },
                wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
    }

    fn halved(&self) -> Self {
        let side = self.width / 2;
        let pixels = (0..side * side).map(|at| {
            let corner = at / side * 2 * self.width + at % side * 2;
            let four = [0, 1, self.width, self.width + 1].map(|step| self.pixels[corner + step]);
            std::array::from_fn(|channel| {
                ((four.iter().map(|one| u16::from(one[channel])).sum::<u16>() + 2) / 4) as u8
            })
        });
        Self { width: side, height: side, pixels: pixels.collect() }
    }
}

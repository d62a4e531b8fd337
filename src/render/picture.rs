//! A texture to draw into.

use super::{Gpu, Image, Stream};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Picture {
    /// The left, top, right and bottom of each part that will be covered. It is left black.
    pub unseen_px: Vec<[u32; 4]>,
    /// The share of its rows, from the top, below which the cockpit hides all that is outside.
    pub open_share: f64,
    pub(super) colour: wgpu::TextureView,
    pub(super) multisampled: Option<wgpu::TextureView>,
    pub(super) depth: wgpu::TextureView,
    pub(super) instances: Stream,
    pub(super) sprites: Stream,
}

impl Picture {
    /// It holds colours ready for the screen, as egui expects of a texture.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Self {
        use wgpu::TextureUsages as Usage;
        let texture = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: Usage::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let samples = gpu.samples();
        Self {
            unseen_px: Vec::new(),
            open_share: 1.0,
            colour: texture(Self::FORMAT, 1, Usage::TEXTURE_BINDING | Usage::COPY_SRC),
            multisampled: (samples > 1).then(|| texture(Self::FORMAT, samples, Usage::empty())),
            depth: texture(DEPTH_FORMAT, samples, Usage::empty()),
            instances: Stream::default(),
            sprites: Stream::default(),
        }
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.colour
    }

    pub fn size_px(&self) -> [u32; 2] {
        [self.colour.texture().width(), self.colour.texture().height()]
    }

    /// Waits for the drawing to end, and copies it back.
    pub fn read(&self, gpu: &Gpu) -> Result<Image, wgpu::MapRangeError> {
        let texture = self.colour.texture();
        let row_bytes = (texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes * texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        gpu.finish();
        let [width, height] = self.size_px().map(|side| side as usize);
        let bytes = buffer.get_mapped_range(..)?;
        let rows = bytes.chunks(row_bytes as usize);
        let pixels = rows.flat_map(|row| &row.as_chunks().0[..width]).copied().collect();
        Ok(Image { width, height, pixels })
    }
}

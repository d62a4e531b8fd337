//! One frame's uploads and passes. They reach the driver together, since each submission and each
//! fresh staging buffer has a fixed cost on the CPU.

use wgpu::util::StagingBelt;

use super::Gpu;

/// An ordinary frame's uploads fit in one.
const STAGING_BYTES: u64 = 1 << 20;

pub struct Batch {
    gpu: Gpu,
    encoder: wgpu::CommandEncoder,
    belt: StagingBelt,
}

impl Batch {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            encoder: gpu.device.create_command_encoder(&Default::default()),
            belt: StagingBelt::new(gpu.device.clone(), STAGING_BYTES),
        }
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        &mut self.encoder
    }

    /// Passes that were recorded before this still see the old contents.
    pub(super) fn write<T: bytemuck::Pod>(&mut self, to: &wgpu::Buffer, first: u64, items: &[T]) {
        let (bytes, offset) = (bytemuck::cast_slice(items), first * size_of::<T>() as u64);
        if let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) {
            self.belt.write_buffer(&mut self.encoder, to, offset, size).copy_from_slice(bytes);
        }
    }

    /// Does not wait for the drawing.
    pub fn submit(&mut self) {
        let next = self.gpu.device.create_command_encoder(&Default::default());
        let encoder = std::mem::replace(&mut self.encoder, next);
        self.belt.finish_and_recall_on_submit(&encoder);
        self.gpu.queue.submit([encoder.finish()]);
    }
}

/// A buffer of vertices or indices that is rewritten for each picture, and grows to fit.
#[derive(Default)]
pub struct Stream(Option<wgpu::Buffer>);

impl Stream {
    pub fn write<T: bytemuck::Pod>(&mut self, batch: &mut Batch, items: &[T]) -> wgpu::Buffer {
        let size = (size_of_val(items) as u64).next_power_of_two().max(4096);
        self.0.take_if(|buffer| buffer.size() < size);
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::INDEX;
        let buffer = self.0.get_or_insert_with(|| batch.gpu.blank_buffer(usage, size));
        batch.write(buffer, 0, items);
        buffer.clone()
    }
}

//! The graphics device.

use std::sync::Arc;

use wgpu::util::DeviceExt;

use super::{OwnModels, Quality};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub quality: Quality,
    /// It draws to a window, where a late frame is worse than a tree that comes late.
    pub is_live: bool,
    pub own_models: Arc<OwnModels>,
}

impl Gpu {
    /// With no `quality`, a software renderer gets the low one and any other the high.
    pub fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        quality: Option<Quality>,
    ) -> Result<Self, String> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
            "no graphics driver was found\n  help: on Debian, install libvulkan1 and \
             mesa-vulkan-drivers, which can also draw with no graphics card"
        })?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| format!("cannot start the graphics driver: {error}"))?;
        let quality =
            quality.unwrap_or(if is_software(&adapter) { Quality::Low } else { Quality::High });
        Ok(Self {
            adapter,
            device,
            queue,
            quality,
            is_live: surface.is_some(),
            own_models: Arc::default(),
        })
    }

    /// For drawing with no display.
    pub fn headless(quality: Option<Quality>) -> Result<Self, String> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        Self::new(&Self::instance(descriptor), None, quality)
    }

    /// It heeds wgpu's environment variables, such as `WGPU_BACKEND`.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        let flags = wgpu::InstanceFlags::empty();
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..descriptor }.with_env())
    }

    /// Returns when all that was submitted has been drawn.
    pub fn finish(&self) {
        // A lost device is reported by the next call that uses it.
        let _ = self.device.poll(wgpu::PollType::wait_indefinitely());
    }

    pub(super) fn buffer<T: bytemuck::Pod>(
        &self,
        usage: wgpu::BufferUsages,
        items: &[T],
    ) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
        self.device.create_buffer_init(&descriptor)
    }

    /// For a `Batch` to fill.
    pub(super) fn blank_buffer(&self, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(super) fn anisotropy(&self) -> u16 {
        match self.quality {
            Quality::Low => 1,
            // Mesa's filter reads a pixel's whole footprint, which can take minutes a frame.
            _ if is_software(&self.adapter) => 1,
            Quality::High => 4,
            Quality::Ultra => 8,
        }
    }

    pub(super) fn samples(&self) -> u32 {
        match self.quality {
            Quality::Low | Quality::High => 1,
            Quality::Ultra => 4,
        }
    }
}

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

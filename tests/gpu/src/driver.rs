//! Opens the devices. A missing driver fails the test; nothing is skipped.

use std::env;
use std::process::Command;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::thread;

use pollster::block_on;

/// Set to the driver's name in the process that runs one test on that driver.
const CHILD: &str = "VERTEX_PULL_DRIVER_CHILD";

/// That process prints this once the test's body has returned.
const FINISHED: &str = "finished in its own process";

/// Where a test runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// The first Vulkan adapter.
    Vulkan,
    /// Desktop OpenGL.
    Gl,
    /// Mesa held to GLES 3.0, which is like WebGL2: no storage buffers and no base vertex.
    Gles30,
    /// Mesa's GLES under ANGLE's name, where wgpu wants every buffer type padded to 16 bytes.
    Angle,
}

impl Driver {
    /// Runs `test` on this driver's device, which all tests of the process share.
    ///
    /// Mesa takes its version from the environment, once, so `Gles30` and `Angle` run the calling
    /// `#[test]` again in a process of its own. There the other drivers' parts of it are left out.
    pub fn run(self, test: impl FnOnce(&Gpu)) {
        static GL: LazyLock<Mutex<Gpu>> = LazyLock::new(|| {
            // Vulkan opens first. A process loads one copy of each shared library, and a fetched
            // lavapipe cannot work with the older copies that the system's GL driver would load.
            _ = Gpu::vulkan();
            Mutex::new(Gpu::open(Driver::Gl))
        });

        match (self, env::var(CHILD).ok()) {
            (Self::Vulkan, None) => test(Gpu::vulkan()),
            // One test at a time: wgpu panics if it waits long for the GL context.
            (Self::Gl, None) => test(&GL.lock().unwrap_or_else(PoisonError::into_inner)),
            (Self::Gles30 | Self::Angle, None) => self.rerun(),
            (_, Some(name)) if name == format!("{self:?}") => {
                static OWN: OnceLock<Gpu> = OnceLock::new();
                test(OWN.get_or_init(|| Gpu::open(self)));
                println!("{FINISHED}");
            }
            (_, Some(_)) => {}
        }
    }

    fn rerun(self) {
        let thread = thread::current();
        let test = thread.name().expect("libtest names a test's thread");
        let posing = match self {
            Self::Angle => ("force_gl_renderer", "ANGLE (Mesa)"),
            _ => ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        };
        let output = Command::new(env::current_exe().expect("the test binary has a path"))
            .args([test, "--exact", "--nocapture", "--include-ignored"])
            .env(CHILD, format!("{self:?}"))
            // wgpu prefers desktop GL, and turns to GLES only if that is too old.
            .envs([("MESA_GL_VERSION_OVERRIDE", "2.1"), posing])
            .output()
            .expect("the test binary starts again");
        let stdout = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.success() && stdout.contains(FINISHED),
            "on {self:?}, {}:\n{stdout}\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr),
        );
        print!("{stdout}");
    }
}

/// A device with its adapter's limits and all its stable features.
#[derive(Debug)]
pub struct Gpu {
    /// Which driver this is.
    pub driver: Driver,
    /// For tests that need a device with other limits.
    pub adapter: wgpu::Adapter,
    /// The device. A validation error outside [`Self::rejection`] panics.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// The shared Vulkan device.
    #[must_use]
    pub fn vulkan() -> &'static Self {
        static VULKAN: LazyLock<Gpu> = LazyLock::new(|| Gpu::open(Driver::Vulkan));
        &VULKAN
    }

    fn open(driver: Driver) -> Self {
        let (backends, packages) = match driver {
            Driver::Vulkan => (wgpu::Backends::VULKAN, "mesa-vulkan-drivers libvulkan1"),
            Driver::Gl | Driver::Gles30 | Driver::Angle => (
                wgpu::Backends::GL,
                "libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri",
            ),
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            // What a release build has: wgpu's own validation, without the driver's layers.
            flags: wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL.with_env(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
            .unwrap_or_else(|error| {
                panic!("no {driver:?} driver ({error}). On Debian, install {packages}")
            });
        if driver == Driver::Gles30 {
            let version = adapter.get_info().driver_info;
            let flags = adapter.get_downlevel_capabilities().flags;
            let later = wgpu::DownlevelFlags::VERTEX_STORAGE | wgpu::DownlevelFlags::BASE_VERTEX;
            assert!(
                !flags.intersects(later),
                "`{version}` is more than GLES 3.0: these tests need Mesa's GL driver"
            );
        }
        if driver == Driver::Angle {
            let name = adapter.get_info().name;
            assert!(
                name.contains("ANGLE"),
                "`{name}` does not pose as ANGLE: these tests need Mesa"
            );
        }
        let unwanted =
            wgpu::Features::all_experimental_mask() | wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
        let features = adapter.features() - unwanted;
        let limits = adapter.limits();
        Self::request(driver, adapter, features, limits)
    }

    /// Another device of the same adapter, with other features and limits.
    #[must_use]
    pub fn restricted(&self, features: wgpu::Features, limits: wgpu::Limits) -> Self {
        Self::request(self.driver, self.adapter.clone(), features, limits)
    }

    fn request(
        driver: Driver,
        adapter: wgpu::Adapter,
        required_features: wgpu::Features,
        required_limits: wgpu::Limits,
    ) -> Self {
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features,
            required_limits,
            // SAFETY: wgpu asks only that its experimental features be known to have bugs.
            #[expect(unsafe_code, reason = "mesh shaders and ray queries are experimental")]
            experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
            ..Default::default()
        }))
        .expect("the adapter has these features and limits");
        Self {
            driver,
            adapter,
            device,
            queue,
        }
    }

    /// Whether shaders may use `f16`. wgpu has none on GL.
    #[must_use]
    pub fn has_f16(&self) -> bool {
        self.device.features().contains(wgpu::Features::SHADER_F16)
    }

    /// What wgpu or the driver has against the calls that `attempt` makes, if anything.
    pub fn rejection(&self, attempt: impl FnOnce()) -> Option<String> {
        let internal = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        attempt();
        let errors = (block_on(validation.pop()), block_on(internal.pop()));
        errors.1.or(errors.0).map(|error| error.to_string())
    }
}

//! Turns a plan into an open stream, or the sensors alone, of a GPU or the simulator.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use oascope_capture::Header;
use oascope_device::{Correlation, Driver, Event, Problem, Stream};
use oascope_metrics::{Catalog, Device, MetricSet, Platform};
use oascope_problem::{Curable, ErrorCode};
use oascope_sim::{Settings, Simulator};

use crate::devices::{
    Choice, SIMULATOR, choose_adapter, choose_gpu, gpu_name, simulator_name, with_others,
};
use crate::queue::Queue;
use crate::sampler::{Sampling, Simulation, Target};
use crate::{Error, Plan, SensorsOnly, Setup, sets};

/// The shortest keeps a day under 100 MB, and the longest is well short of the wrap of an energy counter.
const SENSOR_PERIODS: RangeInclusive<Duration> =
    Duration::from_millis(500)..=Duration::from_secs(300);

/// Everything that is settled before the first report.
pub(crate) struct Subject {
    pub setup: Setup,
    pub device: Device,
    pub driver: Driver,
    pub sets: Vec<Arc<MetricSet>>,
    pub correlation_hz: u64,
    pub context_ids_recycled: Option<bool>,
    /// How long each set is sampled at a stretch.
    pub turn: Duration,
    /// The workload and seed of a simulation.
    pub simulation: Option<(&'static str, u64)>,
}

pub(crate) enum Source {
    Stream(StreamSource),
    Sensors(SensorSource),
}

pub(crate) struct SensorSource {
    pub samplers: Vec<Sampling>,
    pub simulation: Option<Simulation>,
    pub period: Duration,
}

pub(crate) enum StreamSource {
    Gpu(Box<dyn Stream>),
    Simulated(Box<SimulatedStream>),
}

impl StreamSource {
    pub fn stream(&mut self) -> &mut dyn Stream {
        match self {
            StreamSource::Gpu(stream) => stream.as_mut(),
            StreamSource::Simulated(stream) => stream.as_mut(),
        }
    }
}

pub(crate) fn open(
    plan: &Plan,
    catalog: &Catalog,
) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    plan.check()?;
    match plan.simulated_platform() {
        Some(name) => open_simulator(plan, Platform::named(name)?, catalog),
        None if plan.sensors_only == SensorsOnly::Always => open_sensors(plan, None),
        None => match open_gpu(plan, catalog) {
            Err(Error::Device(problem))
                if plan.sensors_only == SensorsOnly::IfNeedBe && spares_the_sensors(&problem) =>
            {
                open_sensors(plan, Some(problem.clone())).map_err(|_| problem.into())
            }
            opened => opened,
        },
    }
}

fn spares_the_sensors(problem: &Problem) -> bool {
    use ErrorCode::{Busy, NoAccess, NoCounters, Permission};

    matches!(problem.code, Permission | Busy | NoAccess | NoCounters)
}

/// It does not open the GPU, which would wake one that is suspended.
fn open_sensors(
    plan: &Plan,
    no_counters: Option<Problem>,
) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    let adapter = choose_adapter(plan.device.as_deref())?;
    let (driver, pci_id) = (adapter.driver()?, adapter.pci_id.into());
    let platform = plan.platform.as_deref().map_or(Platform::by_pci_id(pci_id), Platform::named)?;
    let mut subject = Subject::of_sensors(plan, Header::unopened_device(platform, pci_id));
    subject.driver = driver;
    subject.setup.device = adapter.address.clone();
    subject.setup.name = gpu_name(&adapter, Some(platform));
    subject.setup.no_counters = no_counters;
    let samplers = Sampling::start(&plan.samplers, &Target::Gpu(&adapter));
    let period = Duration::from_nanos(subject.setup.period_ns);
    Ok((subject, Source::Sensors(SensorSource { samplers, simulation: None, period }), Vec::new()))
}

pub(crate) fn target(plan: &Plan, catalog: &Catalog) -> Result<Device, Error> {
    if let Some(name) = plan.simulated_platform() {
        return Ok(oascope_sim::device(Platform::named(name)?));
    }
    let gpu = choose(plan, catalog)?.gpu;
    Ok(gpu.device_for(&sets::choose(&Plan::default(), gpu.platform(), catalog)?[0])?)
}

fn choose(plan: &Plan, catalog: &Catalog) -> Result<Choice, Error> {
    let platform = plan.platform.as_deref().map(Platform::named).transpose()?;
    Ok(choose_gpu(plan.device.as_deref(), platform, catalog)?)
}

fn open_gpu(plan: &Plan, catalog: &Catalog) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    let Choice { adapter, gpu, others } = choose(plan, catalog)?;
    let sets = sets::choose(plan, gpu.platform(), catalog);
    let sets = sets.map_err(|error| with_others(error.problem(), &others))?;
    let device = gpu.device_for(&sets[0]).map_err(|problem| with_others(problem, &others))?;
    let (mut subject, exponent) = Subject::new(plan, device, sets)?;
    subject.context_ids_recycled = gpu.recycles_context_ids();
    subject.driver = adapter.driver()?;
    subject.correlation_hz = gpu.correlation_hz(&subject.sets[0]);

    let setup = &mut subject.setup;
    setup.device = adapter.address.clone();
    setup.name = gpu_name(&adapter, Some(gpu.platform()));
    setup.warnings.extend(gpu.caveat().map(str::to_owned));
    setup.warnings.extend(gpu.why_no_clients().map(|problem| problem.to_string()));
    let stream = gpu.open_stream(&subject.sets, exponent, plan.cpu_clock);
    let stream = stream.map_err(|problem| with_others(problem, &others))?;
    setup.warnings.extend(others);
    let samplers = Sampling::start(&plan.samplers, &Target::Gpu(&adapter));
    Ok((subject, Source::Stream(StreamSource::Gpu(stream)), samplers))
}

fn open_simulator(
    plan: &Plan,
    platform: &'static Platform,
    catalog: &Catalog,
) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    let sets = sets::choose(plan, platform, catalog)?;
    let device = oascope_sim::device(platform);
    let subject = match plan.sensors_only {
        SensorsOnly::Always => {
            Subject::of_sensors(plan, Header::unopened_device(platform, device.pci_id))
        }
        _ => Subject::new(plan, device, sets.clone())?.0,
    };
    let mut settings = Settings::new(sets).period_ns(subject.setup.period_ns);
    settings.workload = plan.workload.as_deref().map_or(Ok(settings.workload), str::parse)?;
    settings.seed = plan.seed.unwrap_or(settings.seed);
    settings.variation = plan.variation.clone();
    simulate(plan, subject, settings)
}

/// The simulator, with settings that no plan can say.
pub(crate) fn open_settings(
    plan: &Plan,
    settings: Settings,
) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    let platform = settings.sets.first().ok_or(oascope_sim::Error::NoSet)?.platform;
    let (mut subject, _) =
        Subject::new(plan, oascope_sim::device(platform), settings.sets.clone())?;
    subject.setup.period_ns = settings.period_ns;
    simulate(plan, subject, settings)
}

fn simulate(
    plan: &Plan,
    mut subject: Subject,
    settings: Settings,
) -> Result<(Subject, Source, Vec<Sampling>), Error> {
    let platform = subject.device.platform;
    subject.simulation = Some((settings.workload.name(), settings.seed));
    let simulator = Simulator::new(settings)?;

    let setup = &mut subject.setup;
    setup.device = format!("{SIMULATOR}{}", platform.name);
    setup.name = simulator_name(platform);
    setup.simulated = true;
    for (index, set) in subject.sets.iter().enumerate() {
        let unmodelled = simulator.unmodelled_counters(index);
        if let Some(example) = unmodelled.first() {
            setup.warnings.push(format!(
                "the simulator has no model of {} counters of {}, such as {example}; they only follow how busy it is",
                unmodelled.len(),
                set.symbol,
            ));
        }
    }
    let simulation = Simulation::new(simulator, plan.cpu_clock.now_ns(), !plan.command.is_empty());
    let samplers = Sampling::start(&plan.samplers, &Target::Simulation(&simulation));
    if subject.sets.is_empty() {
        let period = Duration::from_nanos(subject.setup.period_ns);
        let reader = SensorSource { samplers, simulation: Some(simulation), period };
        return Ok((subject, Source::Sensors(reader), Vec::new()));
    }
    let stream = SimulatedStream { simulation, now_ns: 0, reports: Vec::new(), samplers };
    Ok((subject, Source::Stream(StreamSource::Simulated(Box::new(stream))), Vec::new()))
}

impl Subject {
    /// Also gives the period's exponent.
    fn new(
        plan: &Plan,
        device: Device,
        sets: Vec<Arc<MetricSet>>,
    ) -> Result<(Subject, u32), Error> {
        let (exponent, shortened) = sets::safe_exponent(&device, sets[0].format, plan.period);
        let period_ns = device.period_ns(exponent);
        let mut warnings = sets::fused_off_warnings(plan, &sets, &device);
        warnings.extend(shortened);
        let turn = plan.turn(sets.len(), Duration::from_nanos(period_ns))?;
        let mut subject = Subject { turn, ..Subject::unnamed(device, sets, period_ns) };
        subject.setup.warnings = warnings;
        Ok((subject, exponent))
    }

    fn of_sensors(plan: &Plan, device: Device) -> Subject {
        let period = plan.period.clamp(*SENSOR_PERIODS.start(), *SENSOR_PERIODS.end());
        Subject::unnamed(device, Vec::new(), period.as_nanos() as u64)
    }

    fn unnamed(device: Device, sets: Vec<Arc<MetricSet>>, period_ns: u64) -> Subject {
        let setup = Setup {
            device: String::new(),
            name: String::new(),
            platform: device.platform.name.to_owned(),
            simulated: false,
            sets: sets.iter().map(|set| set.symbol.clone()).collect(),
            no_counters: None,
            period_ns,
            warnings: Vec::new(),
        };
        Subject {
            setup,
            driver: Driver::for_platform(device.platform)[0],
            correlation_hz: device.timestamp_hz,
            turn: Duration::MAX,
            context_ids_recycled: None,
            simulation: None,
            device,
            sets,
        }
    }
}

/// The simulator, at the time to which the reader has moved it.
pub(crate) struct SimulatedStream {
    simulation: Simulation,
    pub now_ns: u64,
    reports: Vec<u8>,
    /// They go by simulated time, so they run in step with the reports and on no thread of their own.
    samplers: Vec<Sampling>,
}

impl SimulatedStream {
    /// The simulated time that matches a real one. The reader may be behind it.
    pub fn time_at(&self, cpu_ns: u64) -> Duration {
        Duration::from_nanos(cpu_ns.saturating_sub(self.simulation.first_cpu_ns))
    }

    pub fn sample(&mut self, queue: &Queue) {
        let cpu_ns = self.simulation.first_cpu_ns + self.now_ns;
        self.samplers.iter_mut().for_each(|sampling| sampling.sample(cpu_ns, queue));
    }
}

impl Stream for SimulatedStream {
    fn read(&mut self, sink: &mut dyn FnMut(Event)) -> Result<(), Problem> {
        self.reports.clear();
        self.simulation.simulator().advance_to(self.now_ns, &mut self.reports);
        if !self.reports.is_empty() {
            sink(Event::Reports(&self.reports));
        }
        Ok(())
    }

    fn switch_set(&mut self, index: usize) -> Result<(), Problem> {
        self.read(&mut |_| {})?;
        self.simulation.simulator().switch_set(index);
        Ok(())
    }

    fn close(&mut self) {}

    fn reopen(&mut self, index: usize) -> Result<(), Problem> {
        self.switch_set(index)
    }

    fn correlate(&mut self) -> Result<Correlation, Problem> {
        let simulator = self.simulation.simulator();
        // IGT's readers need the last correlation to be strictly later than the last report.
        let gpu_ticks = simulator.timestamp_at(self.now_ns) + 1;
        let time_ns = simulator.device().ticks_to_ns(gpu_ticks - simulator.timestamp_at(0));
        Ok(Correlation { cpu_ns: self.simulation.first_cpu_ns + time_ns, gpu_ticks })
    }
}

impl Plan {
    /// Opens the stream and closes it again, to learn whether a recording would start.
    pub fn rehearse(&self, catalog: &Catalog) -> Result<(), Error> {
        open(self, catalog).map(drop)
    }

    /// The GPU or simulator that would be recorded, whatever the sets.
    pub fn target(&self, catalog: &Catalog) -> Result<Device, Error> {
        target(self, catalog)
    }
}

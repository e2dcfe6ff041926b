//! The thread that steps and paints a grid.
//!
//! The cells are behind one lock, and all messages behind another that nobody holds for long. The
//! worker takes the cells for a turn: it applies the edits, steps for a few milliseconds, and leaves
//! a report and the pictures that were ordered. The main thread only leaves and collects messages,
//! unless it needs the cells themselves. Then it cuts the turn short and applies the edits itself.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::schedule::Schedule;
use super::state::{MAX_SAMPLES, Report, Sample, State};
use crate::lock::lock;
use crate::picture::{Order, Painting, paint};

const SHORTEST_TURN: Duration = Duration::from_millis(8);
const LONGEST_TURN: Duration = Duration::from_millis(200);

/// How long stepping rests after a visit, so that a script's loop over cells sees one generation
/// and waits only once.
const REST_AFTER_VISIT: Duration = Duration::from_millis(2);

pub type Job = Box<dyn FnOnce(&mut State) + Send>;

#[derive(Default)]
pub struct Mail {
    pub jobs: Vec<Job>,
    pub schedule: Schedule,
    /// Each with the revision that its canvas shows already.
    pub orders: Vec<(Order, Option<u64>)>,
    pub wants_report: bool,
    /// While the GPU has the cells, the worker leaves the schedule to it.
    pub is_on_gpu: bool,

    pub report: Option<Report>,
    pub samples: VecDeque<Sample>,
    pub paintings: Vec<Painting>,
    pub is_painting: bool,

    pub resting_until: Option<Instant>,
    visitor: bool,
    parked: bool,
    quit: bool,
}

impl Mail {
    fn rest_left(&self) -> Option<Duration> {
        self.resting_until?.checked_duration_since(Instant::now())
    }

    fn is_stepping(&self) -> bool {
        !self.visitor && !self.is_on_gpu && self.schedule.due() > 0
    }

    fn generations_due(&self) -> u64 {
        if self.is_stepping() && self.rest_left().is_none() { self.schedule.due() } else { 0 }
    }

    fn has_work(&self) -> bool {
        let errands = !self.jobs.is_empty() || !self.orders.is_empty() || self.wants_report;
        !self.visitor && (errands || self.generations_due() > 0)
    }

    pub fn keep_samples(&mut self, samples: &mut Vec<Sample>) {
        self.samples.extend(samples.drain(..));
        self.samples.drain(..self.samples.len().saturating_sub(MAX_SAMPLES));
    }
}

/// Where both locks are held, `state` is taken first.
struct Shared {
    state: Mutex<State>,
    mail: Mutex<Mail>,
    wake: Condvar,
    interrupt: AtomicBool,
}

pub struct Worker {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn spawn(state: State) -> Self {
        let shared = Arc::new(Shared {
            state: Mutex::new(state),
            mail: Mutex::default(),
            wake: Condvar::new(),
            interrupt: AtomicBool::new(false),
        });
        let theirs = shared.clone();
        let thread =
            std::thread::Builder::new().name("life-grid".into()).spawn(move || theirs.run());
        Self { shared, thread: Some(thread.expect("the system refused a thread")) }
    }

    /// Leaves or collects messages.
    pub fn mail<R>(&self, exchange: impl FnOnce(&mut Mail) -> R) -> R {
        let mut mail = lock(&self.shared.mail);
        let result = exchange(&mut mail);
        if !mail.jobs.is_empty() || mail.visitor || mail.quit {
            self.shared.interrupt.store(true, Ordering::Relaxed);
        }
        if mail.parked && (mail.quit || mail.has_work() || mail.is_stepping()) {
            mail.parked = false;
            self.shared.wake.notify_one();
        }
        result
    }

    /// Waits for the pass in progress, and gives the cells with every edit applied.
    pub fn visit<R>(&self, visit: impl FnOnce(&mut State) -> R) -> R {
        self.mail(|mail| mail.visitor = true);
        let mut state = lock(&self.shared.state);
        let jobs = self.mail(|mail| std::mem::take(&mut mail.jobs));
        jobs.into_iter().for_each(|job| job(&mut state));
        let result = visit(&mut state);
        self.mail(|mail| {
            mail.keep_samples(&mut state.samples);
            (mail.visitor, mail.resting_until) = (false, Some(Instant::now() + REST_AFTER_VISIT));
        });
        result
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.mail(|mail| mail.quit = true);
        // A panic on the thread has been reported already.
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn run(&self) {
        let mut turn = SHORTEST_TURN;
        while self.wait_for_work() {
            let mut state = lock(&self.state);
            let stepped = self.edit_and_step(&mut state, turn);
            let started = Instant::now();
            if self.report_and_paint(&mut state, stepped) {
                // However long pictures take, most of the time goes to stepping.
                turn = (started.elapsed() * 3).clamp(SHORTEST_TURN, LONGEST_TURN);
            }
        }
        // A save that was asked for still gets its cells.
        let mut state = lock(&self.state);
        let jobs = std::mem::take(&mut lock(&self.mail).jobs);
        jobs.into_iter().for_each(|job| job(&mut state));
    }

    /// Returns false when it is time to quit.
    fn wait_for_work(&self) -> bool {
        let mut mail = lock(&self.mail);
        while !mail.quit && !mail.has_work() {
            mail.parked = true;
            // A rest that ended a moment ago must still wake the thread.
            mail = match mail.resting_until {
                Some(_) if mail.is_stepping() => {
                    let rest = mail.rest_left().unwrap_or_default();
                    self.wake.wait_timeout(mail, rest).unwrap_or_else(PoisonError::into_inner).0
                }
                _ => self.wake.wait(mail).unwrap_or_else(PoisonError::into_inner),
            };
        }
        mail.parked = false;
        !mail.quit
    }

    fn edit_and_step(&self, state: &mut State, turn: Duration) -> bool {
        let mut mail = lock(&self.mail);
        let (jobs, schedule) = (std::mem::take(&mut mail.jobs), mail.schedule);
        let due = mail.generations_due();
        self.interrupt.store(mail.visitor || mail.quit, Ordering::Relaxed);
        drop(mail);

        jobs.into_iter().for_each(|job| job(state));
        if due == 0 {
            return false;
        }
        let end = Instant::now() + turn;
        let done =
            state.advance(due, || !self.interrupt.load(Ordering::Relaxed) && Instant::now() < end);
        state.activity.count_steps(done);
        // The report goes out with the schedule, so that "nothing is pending" implies "it is counted".
        let report = state.report();
        let mut mail = lock(&self.mail);
        mail.schedule.settle(schedule, done);
        mail.keep_samples(&mut state.samples);
        mail.report = Some(report);
        true
    }

    /// Returns whether it painted.
    fn report_and_paint(&self, state: &mut State, reported: bool) -> bool {
        let mut mail = lock(&self.mail);
        if mail.visitor || mail.quit {
            return false;
        }
        // An edit that came during the step waits for the next turn, and the next request.
        let wants_report = std::mem::take(&mut mail.wants_report) && !reported;
        let revision = state.activity.revision();
        let mut orders = std::mem::take(&mut mail.orders);
        orders.retain(|(order, shown)| *shown != Some(revision) && order.grid == state.grid.size());
        mail.is_painting = !orders.is_empty();
        drop(mail);

        let report = wants_report.then(|| state.report());
        let painted =
            orders.into_iter().map(|(order, _)| painting(state, order)).collect::<Vec<_>>();
        let mut mail = lock(&self.mail);
        mail.report = report.or(mail.report.take());
        mail.paintings.extend(painted);
        std::mem::take(&mut mail.is_painting)
    }
}

pub fn painting(state: &State, order: Order) -> Painting {
    let pixels = paint(&state.grid, order.window, order.style, &order.colors);
    Painting { order, revision: state.activity.revision(), pixels }
}

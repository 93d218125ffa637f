//! What happens in a frame, in Codea's order.

use super::{Runtime, ScriptError};
use crate::addons::{Addons, Flow};
use crate::api;
use crate::input::{DeviceEvent, Event};
use crate::lua::{self, Vm};

/// The frame, once the add-ons have said whether it is paused. A subsystem joins it with a line here.
const STEPS: &[Step] = &[
    Step::always(|frame| api::graphics::frame::begin(frame.vm, if frame.is_paused { 0.0 } else { frame.seconds })),
    Step::always(|frame| api::input::deliver(frame.vm, frame.events)),
    Step::always(|frame| api::storage::report_warnings(frame.vm.engine())),
    Step::unless_paused(|frame| api::network::deliver(frame.vm)),
    Step::unless_paused(|frame| api::tween::update(frame.vm, frame.seconds)),
    Step::unless_paused(end_script_stage),
    Step::unless_paused(|frame| api::physics::advance(frame.vm, frame.seconds, || (frame.finished)(Stage::Physics))),
    Step::unless_paused(|frame| api::craft::scene::run_main(frame.vm, frame.seconds)),
    Step::unless_paused(|frame| frame.vm.call_global("draw", ())),
    Step::unless_paused(|frame| api::parameter::refresh(frame.vm)),
    Step::always(|frame| api::craft::voxels::saves::end_frame(frame.vm)),
    Step::always(|frame| api::physics::draw_outlines(frame.vm.engine())),
    Step::always(|frame| frame.addons.draw(frame.vm)),
    Step::always(end_script_stage),
    Step::always(|frame| api::sound::advance(frame.vm.engine(), frame.seconds, frame.is_paused)),
];

struct Step {
    runs_while_paused: bool,
    run: fn(&mut Frame) -> lua::Result<()>,
}

impl Step {
    const fn always(run: fn(&mut Frame) -> lua::Result<()>) -> Self {
        Self { runs_while_paused: true, run }
    }

    const fn unless_paused(run: fn(&mut Frame) -> lua::Result<()>) -> Self {
        Self { runs_while_paused: false, run }
    }
}

/// What every step is given.
struct Frame<'a> {
    vm: &'a Vm,
    addons: &'a Addons,
    seconds: f64,
    events: &'a [Event],
    is_paused: bool,
    finished: &'a mut dyn FnMut(Stage),
}

fn end_script_stage(frame: &mut Frame) -> lua::Result<()> {
    (frame.finished)(Stage::Script);
    Ok(())
}

/// A part of the frame, for a host that is timing them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Script,
    Physics,
}

impl Runtime {
    /// Delivers the events, moves time on by `step` seconds and calls `draw()`.
    pub fn frame(&mut self, step: f64, events: &[Event]) -> Result<(), ScriptError> {
        self.frame_in_stages(step, events, |_| {})
    }

    /// Gives the next frame what the keyboard, the mouse and gamepads have done.
    pub fn queue_device_events(&mut self, events: &[DeviceEvent]) {
        // No Lua is running, so nothing else has the input open.
        self.engine().input.open().iter_mut().for_each(|input| input.hardware.queue(events));
    }

    /// For a runtime that follows a `restart()`: what was held by then stays held.
    pub fn resume_devices<'a>(&mut self, past: impl IntoIterator<Item = &'a DeviceEvent>) {
        if let Ok(mut input) = self.engine().input.open() {
            input.hardware.resume(past);
        }
    }

    /// Tells the program that it is about to end.
    pub fn will_close(&mut self) -> Result<(), ScriptError> {
        self.run(|vm| vm.call_global("willClose", ()))
    }

    /// Like `frame`, and tells `finished` each time that a stage ends.
    pub fn frame_in_stages(
        &mut self,
        step: f64,
        events: &[Event],
        mut finished: impl FnMut(Stage),
    ) -> Result<(), ScriptError> {
        for event in events {
            if let Event::Console { console } = event {
                // The user saw the answer, or the mistake, when they typed it.
                let _ = self.console(console);
            }
        }
        self.program.get_mut().end_frame();
        self.run(|vm| {
            let events = &api::input::devices::advance(vm, events, step)?;
            let flow = self.addons.frame(vm, step, events)?;
            let events = self.input_filter.borrow_mut().pass(events, flow);
            let (addons, is_paused) = (&self.addons, flow == Flow::Pause);
            let mut frame = Frame { vm, addons, seconds: step, events: &events, is_paused, finished: &mut finished };
            STEPS.iter().filter(|step| step.runs_while_paused || !is_paused).try_for_each(|step| (step.run)(&mut frame))
        })
    }
}

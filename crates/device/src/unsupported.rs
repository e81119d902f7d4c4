//! Stands in for the Linux backends elsewhere, where no GPU ever opens.

use std::sync::Arc;

use oascope_metrics::{Device, MetricSet, Platform};

use crate::{Adapter, CpuClock, Problem, Stream};

pub enum Gpu {}

impl Gpu {
    pub fn open(_: &Adapter, _: Option<&'static Platform>) -> Result<Gpu, Problem> {
        Err(Adapter::none_found())
    }

    pub fn platform(&self) -> &'static Platform {
        match *self {}
    }

    pub fn check_permission(&self) -> Result<(), Problem> {
        match *self {}
    }

    pub(crate) fn foreseen_refusal(_: crate::Driver) -> Option<Problem> {
        None
    }

    pub fn device_for(&self, _: &MetricSet) -> Result<Device, Problem> {
        match *self {}
    }

    pub fn correlation_hz(&self, _: &MetricSet) -> u64 {
        match *self {}
    }

    pub fn caveat(&self) -> Option<&'static str> {
        match *self {}
    }

    pub(crate) fn caveat_with_cure(&self) -> Option<(&'static str, &'static str)> {
        match *self {}
    }

    pub fn recycles_context_ids(&self) -> Option<bool> {
        match *self {}
    }

    pub fn why_no_clients(&self) -> Option<Problem> {
        match *self {}
    }

    pub fn leftover_configs(&self) -> Vec<(String, u64)> {
        match *self {}
    }

    pub fn remove_leftover_configs(&self) -> Result<usize, Problem> {
        match *self {}
    }

    pub fn open_stream(
        &self,
        _: &[Arc<MetricSet>],
        _: u32,
        _: CpuClock,
    ) -> Result<Box<dyn Stream>, Problem> {
        match *self {}
    }
}

pub enum Node {}

impl Node {
    pub fn open(_: &Adapter) -> Option<Node> {
        None
    }

    pub fn memory_in_use(&self) -> Option<Vec<(bool, u64)>> {
        match *self {}
    }

    pub fn cycles_hz(&self) -> Option<u64> {
        match *self {}
    }
}

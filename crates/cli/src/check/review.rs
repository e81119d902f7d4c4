//! What can be wrong with a set that no GPU has run yet.

use std::collections::{BTreeSet, HashMap};

use oascope_device::{Driver, accepts_register};
use oascope_metrics::{
    Bank, Catalog, Condition, Counter, Device, Draft, Element, Expr, MetricSet, Platform,
    RawCounter, Register, RegisterType, Topology, Wiring, suggestion,
};

use super::finding::Finding;
use super::finding::Severity::{self, Error, Warning};
use super::spelling::{unknown_names, with_guess};

/// Each takes a search for the nearest names.
const MAX_FAULTS_IN_AN_EQUATION: usize = 4;

/// Goes through one file's sets in order.
pub struct Review {
    built_in: Catalog,
    /// The line of the first set with each symbol, and with each GUID.
    symbols: HashMap<String, usize>,
    guids: HashMap<String, usize>,
}

struct SetReview<'a> {
    draft: &'a Draft,
    set: &'a MetricSet,
    /// Has every fact, so a variable that it lacks does not exist.
    device: Device,
    findings: Vec<Finding>,
}

impl Review {
    pub fn new() -> Review {
        Review { built_in: Catalog::built_in(), symbols: HashMap::new(), guids: HashMap::new() }
    }

    /// In the order of their lines.
    pub fn of(&mut self, draft: &Draft) -> Vec<Finding> {
        let (set, device) = (&draft.set, device_with_every_fact(draft.set.platform));
        let mut review = SetReview { draft, set, device, findings: Vec::new() };
        review.elements();
        if let Some(header) = draft.elements.first().filter(|header| header.fault.is_none()) {
            self.identity(&mut review, header.line);
            review.header(header);
            review.counters();
            review.registers();
            review.wiring();
        }
        review.findings.sort_by_key(|finding| finding.line);
        review.findings
    }

    fn identity(&mut self, review: &mut SetReview, line: usize) {
        let MetricSet { platform, symbol, guid, register_blocks, .. } = review.set;
        if let Some(first) = self.symbols.insert(symbol.clone(), line) {
            review.add(
                Error,
                line,
                format!("the set on line {first} has this symbol_name, and hides this one"),
            );
        }
        if let Some(first) = self.guids.insert(guid.clone(), line) {
            review.add(
                Error,
                line,
                format!(
                    "the set on line {first} has this hw_config_guid. Make a new one with `uuidgen`"
                ),
            );
        }
        let twin = self.built_in.find(platform, guid, symbol).ok().filter(|it| !it.guid_differs);
        if let Some(twin) = twin.filter(|twin| twin.set.register_blocks != *register_blocks) {
            review.add(Warning, line, format!(
                "the built-in {} has this hw_config_guid and other registers, so IGT's recordings of one would be read as the other. Make a new one with `uuidgen`",
                twin.set.symbol
            ));
        }
        let groups = guid.split('-').map(|group| {
            group.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(group.len())
        });
        if !groups.eq([8, 4, 4, 4, 12].map(Some)) {
            review.add(
                Warning,
                line,
                "its hw_config_guid is no UUID, which other tools need. Make one with `uuidgen`"
                    .into(),
            );
        }
    }
}

impl<'a> SetReview<'a> {
    fn add(&mut self, severity: Severity, line: usize, message: String) {
        self.findings.push(Finding { severity, line, set: Some(self.set.symbol.clone()), message });
    }

    fn named(&self, name: &'a str) -> impl Iterator<Item = &'a Element> + use<'a> {
        self.draft.elements.iter().filter(move |element| element.name == name)
    }

    /// These are the set's own, in its order.
    fn loaded(&self, name: &'a str) -> impl Iterator<Item = &'a Element> + use<'a> {
        self.named(name).filter(|element| element.fault.is_none())
    }

    /// What is missing from the set may be only what could not be read.
    fn has_fault_in(&self, names: &[&'a str]) -> bool {
        names.iter().flat_map(|name| self.named(name)).any(|element| element.fault.is_some())
    }

    fn elements(&mut self) {
        for element in &self.draft.elements {
            if let Some(fault) = &element.fault {
                self.add(Error, element.line, fault.clone());
            }
            for message in unknown_names(element) {
                self.add(Warning, element.line, message);
            }
        }
    }

    fn header(&mut self, &Element { line, .. }: &Element) {
        let MetricSet { platform, chipset, format, .. } = self.set;
        let name = platform.name;
        if chipset != name {
            self.add(
                Warning,
                line,
                format!("its chipset is {chipset}, but the file is for {name}"),
            );
        }
        if !format.is_media() && *format != platform.render_format() {
            self.add(
                Error,
                line,
                format!(
                    "{name} writes no reports of the format {}. Leave oa_format out",
                    format.name()
                ),
            );
        }
        if self.named("counter").next().is_none() {
            self.add(Error, line, "it has no <counter>".into());
        }
        if self.named("register").next().is_none() && !self.has_fault_in(&["register_config"]) {
            self.add(
                Error,
                line,
                "it has no <register>, and the drivers refuse a set that writes none".into(),
            );
        }
    }

    fn counters(&mut self) {
        for (counter, element) in self.set.counters.iter().zip(self.loaded("counter")) {
            let Counter { symbol, expression, maximum, availability, correction, .. } = counter;
            let mut faults = Vec::new();
            for (attribute, equation) in
                [("equation", Some(expression)), ("max_equation", maximum.as_ref())]
            {
                let leaves = equation.into_iter().flat_map(Expr::leaves);
                let found = leaves
                    .filter_map(|leaf| self.fault_of(leaf, element.line))
                    .take(MAX_FAULTS_IN_AN_EQUATION);
                faults.extend(found.map(|fault| format!("in its {attribute}, {fault}")));
            }
            faults.extend(self.condition_faults(availability.as_ref()));
            for fault in BTreeSet::from_iter(faults) {
                self.add(Error, element.line, format!("counter {symbol}: {fault}"));
            }
            if correction.is_some() {
                let used = &counter.equation;
                self.add(Warning, element.line, format!("counter {symbol}: its equation is known to be wrong, and is replaced by `{used}`"));
            }
        }
    }

    fn fault_of(&self, leaf: &Expr, line: usize) -> Option<String> {
        let format = self.set.format;
        match leaf {
            Expr::Raw(raw) if raw.bank != Bank::PerfCnt && format.slot(*raw).is_none() => {
                let slots: Vec<_> = format.slots().collect();
                let banks = slots.chunk_by(|a, b| a.bank == b.bank).map(|bank| match bank {
                    [first, .., last] => format!("{first} to {}", last.index),
                    _ => bank[0].to_string(),
                });
                let held = banks.collect::<Vec<_>>().join(", ");
                Some(format!("{raw} is not in its reports, which hold {held}"))
            }
            Expr::Variable(name) if self.device.variable(name).is_none() => {
                let symbol = |element: &'a Element| element.get("symbol_name");
                match self.named("counter").find(|element| symbol(element) == Some(name)) {
                    Some(faulty) if faulty.fault.is_some() => None,
                    Some(same) if same.line == line => {
                        Some(format!("${name} is the counter itself"))
                    }
                    Some(later) => Some(format!(
                        "${name} is defined later, on line {}. Move it up",
                        later.line
                    )),
                    None => {
                        let variables = self.device.variables().into_keys();
                        let names = self
                            .named("counter")
                            .filter_map(symbol)
                            .chain(variables.map(|name| -> &str { name }));
                        let message = format!("${name} is no counter and no device variable");
                        Some(with_guess(message, &suggestion(name, names)))
                    }
                }
            }
            _ => None,
        }
    }

    fn condition_faults(&self, condition: Option<&Condition>) -> Vec<String> {
        let fault = |leaf: &Expr| {
            let guess = match leaf {
                Expr::Variable(name) if self.device.variable(name).is_some() => return None,
                Expr::Variable(name) => suggestion(name, self.device.variables().into_keys()),
                _ => String::new(),
            };
            let message = format!("in its availability, {} is no device variable", leaf.label());
            Some(with_guess(message, &guess))
        };
        condition.iter().flat_map(|rule| rule.expression.leaves()).filter_map(fault).collect()
    }

    /// Those of every block, whichever device gets it.
    fn writes(&self) -> impl Iterator<Item = (&'a Register, &'a Element)> + use<'a> {
        let writes = self.set.register_blocks.iter().flat_map(|block| &block.registers);
        writes.zip(self.loaded("register"))
    }

    fn registers(&mut self) {
        for (block, element) in self.set.register_blocks.iter().zip(self.loaded("register_config"))
        {
            for fault in self.condition_faults(block.availability.as_ref()) {
                self.add(Error, element.line, format!("the {} block: {fault}", block.kind.name()));
            }
        }
        let (platform, drivers) = (self.set.platform, Driver::for_platform(self.set.platform));
        for (&Register { kind, address, .. }, element) in self.writes() {
            let (line, block) = (element.line, kind.name());
            let refuses = |driver: &&Driver| !accepts_register(**driver, platform, kind, address);
            let refusing: Vec<_> = drivers.iter().filter(refuses).map(Driver::to_string).collect();
            if !refusing.is_empty() {
                let severity = if refusing.len() == drivers.len() { Error } else { Warning };
                let (who, verb) =
                    (refusing.join(" and "), if refusing.len() > 1 { "refuse" } else { "refuses" });
                self.add(severity, line, format!("{who} {verb} the address {address:#x} in a block of type {block}, and with it the whole set"));
            } else if !address.is_multiple_of(4) {
                self.add(
                    Error,
                    line,
                    format!(
                        "the address {address:#x} is no multiple of 4, so it lies inside a register"
                    ),
                );
            }
            if let Some(own) = element.get("type").filter(|own| !own.eq_ignore_ascii_case(block)) {
                self.add(Warning, line, format!("a register of type {own} stands in a block of type {block}, and is written as that"));
            }
        }
    }

    fn wiring(&mut self) {
        let (writes, elements): (Vec<Register>, Vec<&Element>) =
            self.writes().map(|(write, element)| (*write, element)).unzip();
        let wiring = Wiring::new(self.set, &writes);
        if !self.has_fault_in(&["register", "register_config"]) {
            self.unselected_slots(&wiring);
        }
        let routes =
            self.set.register_blocks.iter().filter(|block| block.kind == RegisterType::Noa);
        let has_alternatives = routes.count() > 1;
        let (mut unread, mut last_writes) = (BTreeSet::new(), HashMap::new());
        let knows_every_counter = !self.has_fault_in(&["counter"]);
        for (at, (write, element)) in writes.iter().zip(elements).enumerate() {
            let [slot] = wiring.slots_of_write(at) else { continue };
            let earlier = last_writes.insert(write.address, (write.value, element.line));
            if let Some((_, line)) = earlier.filter(|it| it.0 != write.value && !has_alternatives) {
                self.add(
                    Warning,
                    element.line,
                    format!("this overwrites the event that line {line} selects for {slot}"),
                );
            }
            if knows_every_counter
                && wiring.counters_of_write(at).next().is_none()
                && unread.insert(slot)
            {
                self.add(
                    Warning,
                    element.line,
                    format!("this selects an event for {slot}, which no counter reads"),
                );
            }
        }
    }

    fn unselected_slots(&mut self, wiring: &Wiring) {
        for (counter, element) in self.set.counters.iter().zip(self.loaded("counter")) {
            let read = counter.expression.leaves().into_iter().filter_map(|leaf| match leaf {
                Expr::Raw(raw) => self.set.format.slot(*raw).map(|_| *raw),
                _ => None,
            });
            let is_unselected =
                |raw: &RawCounter| wiring.is_programmable(*raw) && wiring.event(*raw).is_none();
            for slot in read.filter(is_unselected).collect::<BTreeSet<_>>() {
                let addresses: Vec<_> =
                    slot.select_addresses().map(|it| format!("{it:#x}")).collect();
                let cure = match addresses.is_empty() {
                    true => String::new(),
                    false => format!(". Write one to {}", addresses.join(", ")),
                };
                self.add(
                    Error,
                    element.line,
                    format!(
                        "counter {}: it reads {slot}, for which no register selects an event{cure}",
                        counter.symbol
                    ),
                );
            }
        }
    }
}

fn device_with_every_fact(platform: &'static Platform) -> Device {
    Device {
        revision: Some(0),
        min_frequency_hz: Some(1),
        max_frequency_hz: Some(1),
        l3_bank_mask: Some(1),
        compute_engines: Some(1),
        ..Device::new(platform, 0, 1, Topology::from_masks(1, 1))
    }
}

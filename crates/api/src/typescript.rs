//! Writes the UI's types from the Rust ones, and fails when the committed copy is stale.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use crate::call::Call;
use crate::error::{ApiError, Result};

pub struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    types: BTreeMap<String, String>,
    commands: Vec<String>,
}

impl Declarations {
    pub fn command<P: TS + 'static, R: TS + 'static>(
        &mut self,
        name: &str,
        _: fn(&Call, P) -> Result<R>,
    ) {
        self.visit::<P>();
        self.visit::<R>();
        let (params, result) = (P::name(&self.config), R::name(&self.config));
        self.commands.push(format!("  {name}: {{ params: {params}, result: {result} }},\n"));
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let declaration =
                format!("{}export {}\n\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            let other = self.types.insert(T::ident(&self.config), declaration.clone());
            assert!(
                other.is_none_or(|other| other == declaration),
                "two types are named {}",
                T::ident(&self.config)
            );
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

pub fn check(declare_commands: fn(&mut Declarations)) {
    let mut declarations = Declarations {
        config: Config::new().with_large_int("number"),
        seen: HashSet::new(),
        types: BTreeMap::new(),
        commands: Vec::new(),
    };
    declarations.visit::<ApiError>();
    declare_commands(&mut declarations);
    let roles: Vec<_> =
        oascope_metrics::ROLES.names().iter().map(|role| format!("{role:?}")).collect();
    declarations.types.insert(
        "CounterRole".to_owned(),
        format!("export type CounterRole = {};\n\n", roles.join(" | ")),
    );
    let types: String = declarations.types.into_values().collect();
    let commands = declarations.commands.concat();
    let text = format!(
        "// Generated from crates/api. Do not edit.\n\n{types}export type Commands = {{\n{commands}}};"
    );
    let current: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/lib/backend/generated.ts");
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(
        committed == current,
        "the UI's types are stale: run UPDATE_TYPES=1 cargo test -p oascope-api"
    );
}

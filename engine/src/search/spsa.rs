//! Tuned numbers, which are constants unless the feature `spsa` makes them UCI options.

#[cfg(feature = "spsa")]
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Declares a function for each number, which gives its value.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident: $value:expr,)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(in crate::search) fn $name() -> i32 {
                std::cfg_select! {
                    feature = "spsa" => { cells::$name.get() }
                    _ => { $value }
                }
            }
        )*

        #[cfg(feature = "spsa")]
        #[expect(non_upper_case_globals, reason = "each is named as its option is")]
        pub(in crate::search) mod cells {
            use crate::search::spsa::Tunable;

            $(pub(super) static $name: Tunable = Tunable::new(stringify!($name), $value);)*
            pub(in crate::search) static ALL: &[&Tunable] = &[$(&$name),*];
        }
    };
}

pub(super) use tunables;

/// A number that holds for every search of the process.
#[cfg(feature = "spsa")]
#[derive(Debug)]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    default: i32,
    value: AtomicI32,
}

#[cfg(feature = "spsa")]
impl Tunable {
    pub(super) const fn new(name: &'static str, default: i32) -> Self {
        Self { name, default, value: AtomicI32::new(default) }
    }

    #[inline(always)]
    pub(super) fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    pub(crate) fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }

    /// The default, the least and the most: from half to double, so that no divisor reaches zero.
    pub(crate) fn range(&self) -> [i64; 3] {
        let default = i64::from(self.default);
        let half = default - default / 2;
        let double = 2 * default;
        [default, half.min(double), half.max(double)]
    }

    /// A line of SPSA input: name, type, start, least, most, last step and last rate.
    pub(crate) fn openbench_input(&self) -> String {
        let [default, min, max] = self.range();
        let step = ((max - min) as f64 / 20.0).max(0.5);
        format!("{}, int, {default}, {min}, {max}, {step}, 0.002", self.name)
    }
}

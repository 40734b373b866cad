//! Weights that are made equal by name.

use wildmatch::WildMatch;

use super::basis::Basis;
use super::constraints::{Constraint, Kind};
use super::error::FitError;

/// The most weights in one tie.
const MOST_TIED: usize = 500;

/// The [`classes`] of all the ties.
pub(crate) fn classes_of_all(
    basis: Basis<'_>,
    ties: &[Vec<String>],
) -> Result<Vec<Vec<usize>>, FitError> {
    Ok(ties.iter().map(|tie| classes(basis, tie)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The sets of weights that are to be equal. A tie of terms with two phases holds in each phase.
fn classes(basis: Basis<'_>, tie: &[String]) -> Result<Vec<Vec<usize>>, FitError> {
    let names = basis.weight_names();
    let refuse = |text: String| Err(FitError::Settings(text));
    let mut members = Vec::new();
    let mut by_phase = true;
    for name in tie {
        let pattern = WildMatch::new(name);
        let mut found = false;
        for (weight, weight_name) in names.iter().enumerate() {
            let (source, phase) = basis.source(weight);
            let as_term = pattern.matches(source);
            if as_term || pattern.matches(weight_name) {
                found = true;
                by_phase = by_phase && as_term && phase.is_some();
                members.extend((!members.contains(&weight)).then_some(weight));
            }
        }
        if !found {
            return refuse(format!(
                "`{}` has no weight or term called {name:?} to tie",
                basis.name()
            ));
        }
    }
    let in_phase =
        |phase| members.iter().copied().filter(move |&w| basis.source(w).1 == Some(phase));
    let classes =
        if by_phase { [0, 1].map(|p| in_phase(p).collect()).into() } else { vec![members] };
    let size = Vec::len(&classes[0]);
    if !(2..=MOST_TIED).contains(&size) {
        let tie = tie.join(",");
        return refuse(format!("a tie needs 2 to {MOST_TIED} weights, and {tie:?} names {size}"));
    }
    Ok(classes)
}

/// Makes each later weight of a class equal to its first.
pub(crate) fn constraints(class: &[usize]) -> impl Iterator<Item = Constraint> {
    let tie = |&weight: &usize| vec![(weight, 1.0), (class[0], -1.0)];
    class.iter().skip(1).map(tie).map(|combination| Constraint { kind: Kind::Tie, combination })
}

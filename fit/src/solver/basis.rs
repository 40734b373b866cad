//! What a fit weighs: the terms of a feature set, a table's own columns, or both.

use elbowroom_features::{Category, FeatureSet, Term};

use crate::dataset::Column;

/// The weights are the feature set's, and then one for each column.
#[derive(Clone, Copy)]
pub(crate) struct Basis<'a> {
    pub(crate) features: Option<FeatureSet>,
    pub(crate) columns: &'a [Column],
}

impl From<FeatureSet> for Basis<'_> {
    fn from(features: FeatureSet) -> Self {
        Self { features: Some(features), columns: &[] }
    }
}

impl<'a> Basis<'a> {
    pub(crate) fn name(self) -> &'static str {
        self.features.filter(|_| self.columns.is_empty()).map_or("columns", FeatureSet::name)
    }

    pub(crate) fn terms(self) -> &'static [Term] {
        self.features.map_or(&[], FeatureSet::terms)
    }

    pub(crate) fn phases(self) -> usize {
        self.features.map_or(1, FeatureSet::phases)
    }

    /// Whether the terms have one phase and are few, so that the matrices are small.
    pub(crate) fn is_narrow(self) -> bool {
        self.phases() == 1
    }

    /// The number of the feature set's weights.
    pub(crate) fn counted(self) -> usize {
        self.terms().len() * self.phases()
    }

    /// The number of weights.
    pub(crate) fn width(self) -> usize {
        self.counted() + self.columns.len()
    }

    pub(crate) fn term(self, weight: usize) -> Option<&'static Term> {
        self.terms().get(weight / self.phases())
    }

    pub(crate) fn column(self, weight: usize) -> Option<&'a Column> {
        self.columns.get(weight.checked_sub(self.counted())?)
    }

    pub(crate) fn weight_names(self) -> Vec<String> {
        let mut names = self.features.map(FeatureSet::weight_names).unwrap_or_default();
        names.extend(self.columns.iter().map(Column::weight_name));
        names
    }

    /// The name of a weight's term or column, and its phase if that has two weights.
    pub(crate) fn source(self, weight: usize) -> (&'a str, Option<usize>) {
        let Some(column) = self.column(weight) else {
            let term = &self.terms()[weight / self.phases()];
            return (&term.name, (self.phases() == 2).then_some(weight % 2));
        };
        (&column.source, column.phase)
    }

    /// The names of a weight's group and category.
    pub(crate) fn families(self, weight: usize) -> impl Iterator<Item = &'static str> {
        let names = |term: &'static Term| [Some(&*term.group), term.category.map(Category::name)];
        self.term(weight).into_iter().flat_map(names).flatten()
    }
}

//! The inverse of a Cholesky factor, for matrices that may be singular. linfa-linalg factors the
//! tiles on the diagonal, and matrix products join them, since it neither blocks nor skips columns.

use linfa_linalg::cholesky::Cholesky;
use linfa_linalg::triangular::{SolveTriangularInplace, UPLO};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis, s};

/// A column is dependent when the earlier ones explain all but this share of it.
const DEPENDENT: f64 = 1e-11;
const TILE: usize = 24;
/// A triangle is multiplied in strips of this many rows, which skips most of its zeros.
const STRIP: usize = 192;

/// Turns a symmetric matrix A, of which the lower triangle is read, into the lower triangular W
/// for which W A Wᵀ = I. A column of A that depends on earlier ones, judged against its entry in
/// `sizes`, is passed over: its row and column of W are zero.
pub(super) fn invert_factor(mut matrix: ArrayViewMut2<'_, f64>, sizes: &[f64]) {
    if let Some(inverse) = invert_tile(matrix.view(), sizes) {
        return matrix.assign(&inverse);
    } else if sizes.len() < 2 {
        return matrix.fill(0.0);
    }
    let half = sizes.len() / 2;
    let (top, bottom) = matrix.split_at(Axis(0), half);
    let (mut first, mut corner) = top.split_at(Axis(1), half);
    let (mut between, mut second) = bottom.split_at(Axis(1), half);
    corner.fill(0.0);
    invert_factor(first.view_mut(), &sizes[..half]);
    let factor = times_transposed_triangle(between.view(), first.view());
    subtract_square(second.view_mut(), factor.view());
    invert_factor(second.view_mut(), &sizes[half..]);
    general_mat_mul(-1.0, &second, &factor.dot(&first), 0.0, &mut between);
}

/// `None` for a matrix that is too large, or that has a dependent column.
fn invert_tile(matrix: ArrayView2<'_, f64>, sizes: &[f64]) -> Option<Array2<f64>> {
    let factor = (sizes.len() <= TILE).then(|| matrix.cholesky())?.ok()?;
    let sound = factor.diag().iter().zip(sizes).all(|(l, size)| l * l > DEPENDENT * size.abs());
    sound.then(|| factor.solve_triangular_into(Array2::eye(sizes.len()), UPLO::Lower))?.ok()
}

/// [`invert_factor`] of a matrix whose columns are judged against its own diagonal.
pub(crate) fn inverse_factor(mut matrix: Array2<f64>) -> Array2<f64> {
    let sizes = matrix.diag().to_vec();
    invert_factor(matrix.view_mut(), &sizes);
    matrix
}

/// The `sizes` under which [`invert_factor`] also passes over the weights that are not `free`,
/// for a matrix whose rows stand for `weights`. No pivot is large beside infinity.
pub(super) fn sizes(matrix: &Array2<f64>, weights: &[usize], free: &[bool]) -> Vec<f64> {
    let size =
        |(&weight, &product): (&usize, _)| if free[weight] { product } else { f64::INFINITY };
    weights.iter().zip(matrix.diag()).map(size).collect()
}

/// A Wᵀ, for a lower triangular W.
pub(super) fn times_transposed_triangle(
    matrix: ArrayView2<'_, f64>,
    triangle: ArrayView2<'_, f64>,
) -> Array2<f64> {
    let mut product = Array2::zeros(matrix.dim());
    for start in (0..triangle.nrows()).step_by(STRIP) {
        let end = (start + STRIP).min(triangle.nrows());
        let left = matrix.slice(s![.., ..end]);
        let right = triangle.slice(s![start..end, ..end]);
        general_mat_mul(1.0, &left, &right.t(), 0.0, &mut product.slice_mut(s![.., start..end]));
    }
    product
}

/// Subtracts F Fᵀ from the lower triangle of a matrix.
pub(super) fn subtract_square(mut matrix: ArrayViewMut2<'_, f64>, factor: ArrayView2<'_, f64>) {
    for start in (0..factor.nrows()).step_by(STRIP) {
        let end = (start + STRIP).min(factor.nrows());
        let left = factor.slice(s![start..end, ..]);
        let right = factor.slice(s![..end, ..]);
        general_mat_mul(-1.0, &left, &right.t(), 1.0, &mut matrix.slice_mut(s![start..end, ..end]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factor_whitens_the_independent_columns_and_skips_the_others() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut data = Array2::from_shape_simple_fn((900, 450), || f64::from(random.i8(-3..=3)));
        data.column_mut(7).fill(0.0);
        let sum = &data.column(2) + &data.column(300);
        data.column_mut(411).assign(&sum);
        let matrix = data.t().dot(&data);
        let factor = inverse_factor(matrix.clone());
        for ((i, j), value) in factor.dot(&matrix).dot(&factor.t()).indexed_iter() {
            let expected = f64::from(i == j && i != 7 && i != 411);
            assert!((value - expected).abs() < 1e-9, "{value} at {i}, {j}");
        }
    }
}

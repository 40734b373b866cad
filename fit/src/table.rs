//! Writes rows of counts as CSV or Parquet.

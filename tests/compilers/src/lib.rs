//! Tests that hand the output to other compilers.

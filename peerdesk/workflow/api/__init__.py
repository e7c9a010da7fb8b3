"""What programs call: the public functions, and the self-test's checks."""

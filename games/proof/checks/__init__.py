"""The checks of an audit. docs/spec/ specifies each one."""

"""The checks of an audit. docs/records.md and docs/receipts.md specify each one."""

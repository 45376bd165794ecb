"""What the daily limit reads and changes: metrics, the gateways' stages and its ledger."""

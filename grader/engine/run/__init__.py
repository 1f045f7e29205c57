"""Takes a submission through its checks: plan, session, follow-through and scoring."""

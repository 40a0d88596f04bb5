"""A SAT solver over the rules. It counts solutions and audits steps; it never supplies one."""

"""Running a forecast in worker processes, for the command and for the panel."""

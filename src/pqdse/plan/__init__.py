"""From a config to the jobs that answer it. Planning starts no tool."""

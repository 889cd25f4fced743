"""Planning and running a build. `stages/` has the pipeline, a module for each stage."""

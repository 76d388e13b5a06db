"""Tools played by a model. The model proposes; code keeps the state and turns contradictions away."""

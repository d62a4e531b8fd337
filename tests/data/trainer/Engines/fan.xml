<turbine_engine name="fan">
  <milthrust>5000</milthrust>
  <injected>1</injected>
  <injection-time>3</injection-time>
  <injection-N2-inc>2</injection-N2-inc>
  <function name="IdleThrust"><v>0.04</v></function>
  <function name="MilThrust"><v>0.85</v></function>
  <function name="Injection"><v>1.3</v></function>
</turbine_engine>

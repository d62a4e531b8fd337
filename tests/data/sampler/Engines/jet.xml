<?xml version="1.0"?>
<turbine_engine name="Jet">
  <milthrust unit="N">40000</milthrust>
  <bypassratio>1</bypassratio>
  <bleed>0.03</bleed>
  <tsfc> <sum> <v>0.8</v> <product> <v>0.004</v> <p>propulsion/engine[#]/n2</p> </product> </sum> </tsfc>
  <function name="IdleThrust"> <v>0.02</v> </function>
  <function name="MilThrust"> <pow> <p>atmosphere/sigma</p> <v>0.7</v> </pow> </function>
  <function name="N2SpoolUp"> <v>4</v> </function>
</turbine_engine>

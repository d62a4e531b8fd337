<?xml version="1.0"?>
<system name="Levers">
  <channel name="Throttle">
    <!-- Full dry power at 0.8 of the lever's travel, and afterburner beyond. -->
    <fcs_function name="fcs/power">
      <function>
        <table>
          <independentVar>fcs/throttle-cmd-norm</independentVar>
          <tableData>
            0.0  0
            0.8  1
            1.0  2
          </tableData>
        </table>
      </function>
      <output>fcs/throttle-pos-norm[0]</output>
      <output>fcs/throttle-pos-norm[1]</output>
    </fcs_function>
  </channel>

  <channel name="Gear, flaps and speed brake">
    <kinematic name="fcs/gear-travel">
      <input>gear/gear-cmd-norm</input>
      <traverse>
        <setting> <position>0</position> <time>0</time> </setting>
        <setting> <position>1</position> <time>6</time> </setting>
      </traverse>
      <output>gear/gear-pos-norm</output>
    </kinematic>
    <!-- Estimate: air loads push the flaps back up between about 250 and 350 knots. -->
    <scheduled_gain name="fcs/flap-allowed">
      <input>fcs/flap-cmd-norm</input>
      <table>
        <independentVar>aero/qbar-psf</independentVar>
        <tableData>
          210  1
          410  0
        </tableData>
      </table>
    </scheduled_gain>
    <kinematic name="fcs/flap-travel">
      <input>fcs/flap-allowed</input>
      <traverse>
        <setting> <position>0</position> <time>0</time> </setting>
        <setting> <position>1</position> <time>6</time> </setting>
      </traverse>
      <output>fcs/flap-pos-norm</output>
    </kinematic>
    <kinematic name="fcs/speedbrake-travel">
      <input>fcs/speedbrake-cmd-norm</input>
      <traverse>
        <setting> <position>0</position> <time>0</time> </setting>
        <setting> <position>1</position> <time>2.5</time> </setting>
      </traverse>
      <output>fcs/speedbrake-pos-norm</output>
    </kinematic>
  </channel>

  <channel name="Nosewheel">
    <scheduled_gain name="fcs/nosewheel-deg">
      <input>fcs/steer-cmd-norm</input>
      <table>
        <independentVar>velocities/vg-fps</independentVar>
        <tableData>
           10  60
           30  18
           60   7
          120   3
          250   1.5
        </tableData>
      </table>
      <output>fcs/steer-pos-deg</output>
    </scheduled_gain>
  </channel>
</system>

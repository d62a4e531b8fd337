<?xml version="1.0"?>
<system name="Controls">
  <property value="0.5">limits/elevator-rate</property>
  <property value="9">limits/aileron</property>
  <property value="1">switches/on</property>
  <property>switches/off</property>

  <channel name="Pitch">
    <deadband name="fcs/stick">
      <input>fcs/elevator-cmd-norm</input> <width>0.04</width> <gain>1.1</gain>
    </deadband>
    <second_order_filter name="fcs/shaped">
      <input>fcs/stick</input> <c1>0.1</c1> <c2>1</c2> <c3>64</c3> <c4>1</c4> <c5>9</c5> <c6>64</c6>
    </second_order_filter>
    <washout_filter name="fcs/pitch-damper">
      <input>velocities/q-rad_sec</input> <c1>0.7</c1>
    </washout_filter>
    <summer name="Pitch Sum">
      <input>fcs/shaped</input> <input>fcs/pitch-damper</input>
      <input>fcs/pitch-trim-cmd-norm</input> <bias>0.01</bias>
    </summer>
    <aerosurface_scale name="fcs/elevator-demand">
      <input>fcs/pitch-sum</input>
      <zero_centered>false</zero_centered>
      <range> <min>-22</min> <max>18</max> </range>
      <gain>0.01745</gain>
    </aerosurface_scale>
    <actuator name="fcs/elevator">
      <input>fcs/elevator-demand</input>
      <lag>25</lag>
      <rate_limit sense="incr">limits/elevator-rate</rate_limit>
      <rate_limit sense="decr">0.1</rate_limit>
      <bias>0.002</bias>
      <delay type="frames">5</delay>
      <output>fcs/elevator-pos-rad</output>
    </actuator>
  </channel>

  <channel name="Roll" execrate="4">
    <lag_filter name="fcs/roll-lag"> <input>fcs/aileron-cmd-norm</input> <c1>6</c1> </lag_filter>
    <switch name="fcs/roll-trigger">
      <default value="-1"/>
      <test logic="OR" value="0">
        fcs/aileron-cmd-norm gt 0.15
        <test>
          simulation/sim-time-sec GE 1.99
          simulation/sim-time-sec lt 4.01
        </test>
      </test>
    </switch>
    <integrator name="fcs/roll-integral">
      <input>fcs/roll-lag</input> <c1>0.5</c1> <trigger>fcs/roll-trigger</trigger>
    </integrator>
    <pid name="fcs/roll-damper" type="standard">
      <input>-velocities/p-rad_sec</input> <kp>0.1</kp> <ki type="ab3">0.5</ki> <kd>0.02</kd>
      <trigger>fcs/roll-trigger</trigger>
    </pid>
    <fcs_function name="fcs/aileron">
      <function>
        <product>
          <v>20</v>
          <sum> <p>fcs/aileron-cmd-norm</p> <p>fcs/roll-integral</p> <p>fcs/roll-damper</p> </sum>
        </product>
      </function>
      <clipto> <min>-limits/aileron</min> <max>limits/aileron</max> </clipto>
      <output>fcs/left-aileron-pos-deg</output>
    </fcs_function>
  </channel>

  <channel name="Yaw" execute="switches/on">
    <sensor name="fcs/yaw-rate">
      <input>velocities/r-rad_sec</input> <lag>20</lag> <gain>0.8</gain>
    </sensor>
    <lead_lag_filter name="fcs/yaw-damper">
      <input>fcs/yaw-rate</input> <c1>0.3</c1> <c2>1</c2> <c3>0.1</c3> <c4>1</c4>
    </lead_lag_filter>
    <summer name="fcs/yaw-sum"> <input>fcs/rudder-cmd-norm</input> <input>fcs/yaw-damper</input> </summer>
    <actuator name="fcs/yaw-slack">
      <input>fcs/yaw-sum</input> <hysteresis_width>0.02</hysteresis_width>
    </actuator>
    <kinematic name="fcs/yaw-travel">
      <input>fcs/yaw-slack</input>
      <noscale/>
      <traverse>
        <setting> <position>-2</position> <time>0</time> </setting>
        <setting> <position>0.1</position> <time>2</time> </setting>
        <setting> <position>2</position> <time>4</time> </setting>
      </traverse>
    </kinematic>
    <pure_gain name="fcs/rudder">
      <input>fcs/yaw-travel</input> <gain>0.3</gain> <output>fcs/rudder-pos-rad</output>
    </pure_gain>
  </channel>

  <channel name="Never" execute="switches/off">
    <pure_gain name="fcs/wreck"> <input>switches/on</input> <output>fcs/elevator-pos-rad</output> </pure_gain>
  </channel>

  <channel name="Load">
    <switch name="fcs/store">
      <default value="60"/>
      <test value="0">simulation/sim-time-sec gt 10.004</test>
      <output>inertia/pointmass-weight-lbs[0]</output>
    </switch>
    <fcs_function name="fcs/nozzle">
      <function> <product> <v>-0.2</v> <p>fcs/stick</p> </product> </function>
      <output>propulsion/engine/pitch-angle-rad</output>
    </fcs_function>
    <pure_gain name="fcs/reaction-jet">
      <input>fcs/rudder-cmd-norm</input> <gain>4000</gain>
      <output>external_reactions/jet/magnitude-lbsft</output>
    </pure_gain>
  </channel>
</system>

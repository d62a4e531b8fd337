<?xml version="1.0"?>
<!-- An invented jet with next to nothing in it, for tests to add to. `test/k` adds drag. -->
<fdm_config name="trainer" version="2.0" release="ALPHA">
  <metrics>
    <wingarea>200</wingarea><wingspan>32</wingspan><chord>6.5</chord>
    <htailarea>40</htailarea><htailarm>15</htailarm><vtailarea>25</vtailarea><vtailarm>14</vtailarm>
    <location name="AERORP"><x>200</x><y>0</y><z>0</z></location>
    <location name="EYEPOINT"><x>90</x><y>0</y><z>25</z></location>
  </metrics>
  <mass_balance>
    <ixx>5000</ixx><iyy>16000</iyy><izz>20000</izz><ixz>300</ixz><emptywt>8000</emptywt>
    <location name="CG"><x>198</x><y>0</y><z>0</z></location>
    <pointmass name="crew"><weight>400</weight><location><x>95</x><y>0</y><z>10</z></location></pointmass>
  </mass_balance>
  <ground_reactions>
    <contact type="BOGEY" name="nose">
      <location><x>60</x><y>0</y><z>-50</z></location>
      <spring_coeff>12000</spring_coeff><damping_coeff>1500</damping_coeff>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction><max_steer>30</max_steer>
    </contact>
    <contact type="BOGEY" name="left">
      <location><x>225</x><y>-55</y><z>-50</z></location>
      <spring_coeff>32000</spring_coeff><damping_coeff>4000</damping_coeff>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction><brake_group>LEFT</brake_group>
    </contact>
    <contact type="BOGEY" name="right">
      <location><x>225</x><y>55</y><z>-50</z></location>
      <spring_coeff>32000</spring_coeff><damping_coeff>4000</damping_coeff>
      <static_friction>0.8</static_friction><dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction><brake_group>RIGHT</brake_group>
    </contact>
  </ground_reactions>
  <propulsion>
    <engine file="fan"><feed>0</feed><feed>1</feed><thruster file="direct"><location><x>300</x><y>-12</y><z>0</z></location></thruster></engine>
    <engine file="fan"><feed>0</feed><feed>1</feed><thruster file="direct"><location><x>300</x><y>12</y><z>0</z></location></thruster></engine>
    <tank type="FUEL"><location><x>190</x><y>0</y><z>0</z></location><capacity>2000</capacity><contents>1500</contents><type>JP-5</type></tank>
    <tank type="FUEL"><location><x>230</x><y>0</y><z>-5</z></location><capacity>1200</capacity><contents>900</contents><radius>20</radius><standpipe>700</standpipe></tank>
    <dump-rate>6000</dump-rate>
  </propulsion>
  <!-- systems -->
  <flight_control name="stick">
    <channel name="pitch">
      <summer name="fcs/tail"><input>fcs/elevator-cmd-norm</input><input>fcs/pitch-trim-cmd-norm</input></summer>
    </channel>
  </flight_control>
  <aerodynamics>
    <property>test/k</property>
    <axis name="DRAG">
      <function name="aero/drag"><product><p>aero/qbar-area</p><v>0.028</v></product></function>
      <function name="aero/extra"><product><p>aero/qbar-area</p><v>0.01</v><p>test/k</p></product></function>
    </axis>
    <axis name="SIDE">
      <function name="aero/side"><product><p>aero/qbar-area</p><v>-0.8</v><p>aero/beta-rad</p></product></function>
    </axis>
    <axis name="LIFT">
      <function name="aero/lift"><product><p>aero/qbar-area</p><v>4.5</v><p>aero/alpha-rad</p></product></function>
    </axis>
    <axis name="ROLL">
      <function name="aero/aileron"><product><p>aero/qbar-area</p><v>0.9</v><p>fcs/aileron-cmd-norm</p></product></function>
      <function name="aero/roll-damping"><product><p>aero/qbar-area</p><v>-13</v><p>aero/bi2vel</p><p>velocities/p-aero-rad_sec</p></product></function>
    </axis>
    <axis name="PITCH">
      <function name="aero/stability"><product><p>aero/qbar-area</p><v>-3.5</v><p>aero/alpha-rad</p></product></function>
      <function name="aero/tail"><product><p>aero/qbar-area</p><v>-1.2</v><p>fcs/tail</p></product></function>
      <function name="aero/pitch-damping"><product><p>aero/qbar-area</p><v>-70</v><p>aero/ci2vel</p><p>velocities/q-aero-rad_sec</p></product></function>
    </axis>
    <axis name="YAW">
      <function name="aero/fin"><product><p>aero/qbar-area</p><v>3.5</v><p>aero/beta-rad</p></product></function>
      <function name="aero/rudder"><product><p>aero/qbar-area</p><v>-0.7</v><p>fcs/rudder-cmd-norm</p></product></function>
      <function name="aero/yaw-damping"><product><p>aero/qbar-area</p><v>-8</v><p>aero/bi2vel</p><p>velocities/r-aero-rad_sec</p></product></function>
    </axis>
  </aerodynamics>
</fdm_config>

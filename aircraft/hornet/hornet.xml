<?xml version="1.0"?>
<!--
  An F/A-18-class strike fighter, from public data and labelled estimates.
  docs/aircraft.md gives the sources. Locations are from the centre of gravity: x aft, z up.
-->
<fdm_config name="Hornet" version="2.0" release="BETA">
  <metrics>
    <wingarea unit="FT2">400</wingarea>
    <wingspan unit="FT">37.42</wingspan>
    <chord unit="FT">11.52</chord>
    <location name="AERORP" unit="IN"> <x>0</x> <y>0</y> <z>0</z> </location>
    <location name="EYEPOINT" unit="IN"> <x>-220</x> <y>0</y> <z>35</z> </location>
    <location name="VRP" unit="IN"> <x>0</x> <y>0</y> <z>0</z> </location>
  </metrics>

  <mass_balance negated_crossproduct_inertia="false">
    <ixx unit="SLUG*FT2">23000</ixx>
    <iyy unit="SLUG*FT2">151293</iyy>
    <izz unit="SLUG*FT2">169945</izz>
    <ixz unit="SLUG*FT2">-2971</ixz>
    <emptywt unit="LBS">25500</emptywt>
    <location name="CG" unit="IN"> <x>0</x> <y>0</y> <z>0</z> </location>
  </mass_balance>

  <!-- All estimates. -->
  <ground_reactions>
    <contact type="BOGEY" name="nose">
      <location unit="IN"> <x>-189</x> <y>0</y> <z>-80</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">10000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">2000</damping_coeff>
      <damping_coeff_rebound unit="LBS/FT/SEC">4000</damping_coeff_rebound>
      <max_steer unit="DEG">60</max_steer>
      <brake_group>NONE</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="left main">
      <location unit="IN"> <x>25</x> <y>-61</y> <z>-82</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">26000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">5000</damping_coeff>
      <damping_coeff_rebound unit="LBS/FT/SEC">12000</damping_coeff_rebound>
      <max_steer unit="DEG">0</max_steer>
      <brake_group>LEFT</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="BOGEY" name="right main">
      <location unit="IN"> <x>25</x> <y>61</y> <z>-82</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <rolling_friction>0.02</rolling_friction>
      <spring_coeff unit="LBS/FT">26000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">5000</damping_coeff>
      <damping_coeff_rebound unit="LBS/FT/SEC">12000</damping_coeff_rebound>
      <max_steer unit="DEG">0</max_steer>
      <brake_group>RIGHT</brake_group>
      <retractable>1</retractable>
    </contact>
    <contact type="STRUCTURE" name="radome">
      <location unit="IN"> <x>-380</x> <y>0</y> <z>-5</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="belly">
      <location unit="IN"> <x>0</x> <y>0</y> <z>-35</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="nozzles">
      <location unit="IN"> <x>230</x> <y>0</y> <z>-14</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="left wing tip">
      <location unit="IN"> <x>70</x> <y>-225</y> <z>0</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="right wing tip">
      <location unit="IN"> <x>70</x> <y>225</y> <z>0</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
    <contact type="STRUCTURE" name="fins">
      <location unit="IN"> <x>160</x> <y>0</y> <z>105</z> </location>
      <static_friction>0.6</static_friction>
      <dynamic_friction>0.5</dynamic_friction>
      <spring_coeff unit="LBS/FT">30000</spring_coeff>
      <damping_coeff unit="LBS/FT/SEC">3000</damping_coeff>
    </contact>
  </ground_reactions>

  <propulsion>
    <engine file="f404">
      <feed>0</feed>
      <thruster file="direct">
        <location unit="IN"> <x>200</x> <y>-19</y> <z>0</z> </location>
      </thruster>
    </engine>
    <engine file="f404">
      <feed>0</feed>
      <thruster file="direct">
        <location unit="IN"> <x>200</x> <y>19</y> <z>0</z> </location>
      </thruster>
    </engine>
    <tank type="FUEL">
      <location unit="IN"> <x>0</x> <y>0</y> <z>0</z> </location>
      <capacity unit="LBS">10800</capacity>
      <contents unit="LBS">10800</contents>
    </tank>
  </propulsion>

  <system file="levers"/>
  <system file="control-laws"/>
  <aerodynamics file="aerodynamics"/>
</fdm_config>

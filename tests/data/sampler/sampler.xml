<?xml version="1.0"?>
<!-- An invented jet that uses the parts of the format which JSBSim's own aircraft leave out. -->
<fdm_config name="Sampler" version="2.0" release="BETA">
  <metrics>
    <wingarea unit="M2">25</wingarea>
    <wingspan unit="M">9</wingspan>
    <chord unit="M">2.9</chord>
    <wing_incidence unit="DEG">1</wing_incidence>
    <location name="AERORP" unit="M"> <x>0.1</x> <y>0</y> <z>0.1</z> </location>
  </metrics>

  <mass_balance>
    <ixx unit="KG*M2">12000</ixx>
    <iyy unit="KG*M2">45000</iyy>
    <izz unit="KG*M2">54000</izz>
    <ixz unit="KG*M2">900</ixz>
    <emptywt unit="KG">6000</emptywt>
    <location name="CG" unit="M"> <x>0</x> <y>0</y> <z>0</z> </location>
    <pointmass name="Store">
      <form shape="cylinder"> <radius unit="M">0.4</radius> <length unit="M">4</length> </form>
      <weight unit="LBS">60</weight>
      <location unit="M"> <x>-0.5</x> <y>0</y> <z>-0.6</z> </location>
    </pointmass>
  </mass_balance>

  <ground_reactions/>

  <external_reactions>
    <moment name="jet" frame="BODY"> <direction> <x>1</x> <y>0</y> <z>1</z> </direction> </moment>
    <force name="drogue" frame="WIND">
      <function> <product> <v>0.4</v> <p>aero/qbar-psf</p> </product> </function>
      <location unit="M"> <x>5</x> <y>0</y> <z>0.3</z> </location>
      <direction> <x>-1</x> <y>0</y> <z>0</z> </direction>
    </force>
  </external_reactions>

  <propulsion>
    <engine file="jet">
      <feed>0</feed>
      <feed>1</feed>
      <thruster file="direct">
        <location unit="M"> <x>4</x> <y>0</y> <z>0.05</z> </location>
      </thruster>
    </engine>
    <tank type="FUEL">
      <location unit="M"> <x>0.3</x> <y>0</y> <z>0</z> </location>
      <capacity unit="KG">1000</capacity> <contents unit="KG">900</contents> <priority>2</priority>
      <radius unit="M">0.7</radius>
    </tank>
    <tank type="FUEL">
      <location unit="M"> <x>-3</x> <y>0</y> <z>0</z> </location>
      <capacity unit="KG">100</capacity> <contents unit="KG">6</contents> <priority>1</priority>
    </tank>
  </propulsion>

  <system file="controls">
    <property value="4.5">limits/aileron</property>
  </system>

  <aerodynamics>
    <function name="aero/function/lift">
      <t>
        <independentVar lookup="row">aero/alpha-wing-rad</independentVar>
        <independentVar lookup="column">velocities/mach</independentVar>
        <independentVar lookup="table">fcs/elevator-pos-deg</independentVar>
        <tableData breakPoint="-5">
                 0.3    0.9
          -0.3  -1.2   -1.4
           0.3   1.2    1.4
           0.6   0.8    0.9
        </tableData>
        <tableData breakPoint="5">
                 0.2    0.5    1.0
          -0.2  -0.7   -0.8   -0.9
           0.3   1.3    1.4    1.5
           0.6   0.9    0.9    1.0
        </tableData>
      </t>
    </function>
    <!-- There is no SIDE axis. -->
    <axis name="LIFT">
      <function name="aero/lift"> <product> <p>aero/qbar-area</p> <p>aero/function/lift</p> </product> </function>
    </axis>
    <axis name="DRAG">
      <function name="aero/drag">
        <product>
          <p>aero/qbar-area</p>
          <sum>
            <v>0.02</v>
            <product> <v>0.1</v> <pow> <p>aero/function/lift</p> <v>2</v> </pow> </product>
            <max> <v>0</v> <product> <v>0.02</v> <difference> <p>velocities/mach</p> <v>0.5</v> </difference> </product> </max>
            <product> <v>0.001</v> <integer> <quotient> <p>simulation/sim-time-sec</p> <v>7.003</v> </quotient> </integer> </product>
            <ifthen>
              <and>
                <gt> <p>simulation/sim-time-sec</p> <v>15.004</v> </gt>
                <not> <or> <ge> <p>simulation/sim-time-sec</p> <v>20.004</v> </ge> <nq> <p>switches/on</p> <v>1</v> </nq> </or> </not>
              </and>
              <v>0.003</v>
              <v>0</v>
            </ifthen>
          </sum>
        </product>
      </function>
    </axis>
    <axis name="ROLL" frame="STABILITY">
      <function name="aero/roll">
        <product>
          <p>aero/qbar-area</p> <p>metrics/bw-ft</p>
          <sum>
            <product> <v>-0.05</v> <sin> <p>aero/beta-rad</p> </sin> </product>
            <product> <v>-0.4</v> <p>aero/bi2vel</p> <p>velocities/p-aero-rad_sec</p> </product>
            <product> <v>0.05</v> <p>fcs/left-aileron-pos-rad</p> </product>
          </sum>
        </product>
      </function>
    </axis>
    <axis name="PITCH" frame="STABILITY">
      <function name="aero/pitch">
        <product>
          <p>aero/qbar-area</p> <p>metrics/cbarw-ft</p>
          <sum>
            <product> <v>-0.3</v> <min> <p>aero/alpha-rad</p> <v>0.5</v> </min> </product>
            <product> <v>-6</v> <p>aero/ci2vel</p> <p>velocities/q-aero-rad_sec</p> </product>
            <product> <v>-0.6</v> <p>fcs/elevator-pos-rad</p> </product>
          </sum>
        </product>
      </function>
    </axis>
    <axis name="YAW" frame="STABILITY">
      <function name="aero/yaw">
        <product>
          <p>aero/qbar-area</p> <p>metrics/bw-ft</p>
          <sum>
            <product> <v>0.12</v> <p>aero/beta-rad</p> </product>
            <product> <v>-0.3</v> <p>aero/bi2vel</p> <p>velocities/r-aero-rad_sec</p> </product>
            <product> <v>-0.08</v> <p>fcs/rudder-pos-rad</p> </product>
          </sum>
        </product>
      </function>
    </axis>
  </aerodynamics>
</fdm_config>

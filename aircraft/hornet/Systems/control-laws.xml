<?xml version="1.0"?>
<!--
  These laws are this project's own, not the production aircraft's. The actuators' travels,
  rates and bandwidths are public figures.

  Pitch: the stick asks for g, within -3 to 7.5 g and -8 to 28 degrees of angle of attack (16
  with the gear down), and the aircraft trims itself. Roll: the stick asks for a roll rate.
  Yaw: turns are coordinated, and the pedals ask for sideslip.
-->
<system name="Control laws">
  <property value="7.5">limits/load-factor-g</property>
  <property value="750">limits/vc-kts</property>

  <channel name="Air data">
    <!-- The turn rate that 1 g gives, in radians a second. -->
    <fcs_function name="fcs/rate-per-g">
      <function>
        <quotient> <v>32.17</v> <max> <p>velocities/vt-fps</p> <v>200</v> </max> </quotient>
      </function>
    </fcs_function>
    <!-- The surfaces' power grows with dynamic pressure, so the gains fall with it. -->
    <fcs_function name="fcs/gain">
      <function>
        <quotient> <v>300</v> <max> <p>aero/qbar-psf</p> <v>100</v> </max> </quotient>
      </function>
    </fcs_function>
    <!-- The flow angles mean nothing on the wheels or at a standstill. -->
    <switch name="fcs/flying">
      <default value="1"/>
      <test logic="OR" value="0">
        gear/wow gt 0
        aero/qbar-psf lt 8
      </test>
    </switch>
  </channel>

  <channel name="Pitch">
    <!-- Full stick is 6.5 g more than level flight, or at low speed a pitch rate. -->
    <fcs_function name="fcs/stick-pitch-rate">
      <function>
        <product>
          <p>-fcs/elevator-cmd-norm</p>
          <min>
            <product> <v>6.5</v> <p>fcs/rate-per-g</p> </product>
            <sum> <v>0.45</v> <product> <v>-0.2</v> <p>gear/gear-pos-norm</p> </product> </sum>
          </min>
        </product>
      </function>
    </fcs_function>
    <!-- The share of 1 g that gravity does not oppose, which a centred stick turns with. -->
    <fcs_function name="fcs/bank-g">
      <function>
        <product>
          <cos> <p>attitude/pitch-rad</p> </cos>
          <difference> <v>1</v> <cos> <p>attitude/roll-rad</p> </cos> </difference>
        </product>
      </function>
    </fcs_function>
    <fcs_function name="fcs/pitch-rate-demand">
      <function>
        <sum>
          <max> <p>fcs/stick-pitch-rate</p> <product> <v>-3.8</v> <p>fcs/rate-per-g</p> </product> </max>
          <product> <p>fcs/bank-g</p> <p>fcs/rate-per-g</p> </product>
        </sum>
      </function>
    </fcs_function>
    <!-- Pitch rate less the rate of alpha is the turn rate of the path, and so is g. -->
    <fcs_function name="fcs/pitch-rate-error">
      <function>
        <sum>
          <p>fcs/pitch-rate-demand</p>
          <p>-velocities/q-rad_sec</p>
          <product> <v>0.5</v> <p>aero/alphadot-rad_sec</p> <p>fcs/flying</p> </product>
        </sum>
      </function>
    </fcs_function>
    <!-- The angle of attack may close on each limit only ever more slowly. -->
    <fcs_function name="fcs/alpha-closure">
      <function>
        <sum>
          <product> <v>-1.0</v> <p>aero/alpha-rad</p> </product>
          <product> <v>-0.75</v> <p>aero/alphadot-rad_sec</p> </product>
        </sum>
      </function>
    </fcs_function>
    <fcs_function name="fcs/pitch-error">
      <function>
        <ifthen>
          <p>fcs/flying</p>
          <max>
            <min>
              <p>fcs/pitch-rate-error</p>
              <sum> <p>fcs/alpha-closure</p> <v>0.489</v> <product> <v>-0.21</v> <p>gear/gear-pos-norm</p> </product> </sum>
            </min>
            <sum> <p>fcs/alpha-closure</p> <v>-0.14</v> </sum>
          </max>
          <!-- On the wheels the nose rises no higher than keeps the tail off the runway. -->
          <min>
            <p>fcs/pitch-rate-error</p>
            <sum> <v>0.23</v> <p>-attitude/pitch-rad</p> <p>-velocities/q-rad_sec</p> </sum>
          </min>
        </ifthen>
      </function>
    </fcs_function>
    <pure_gain name="fcs/pitch-correction">
      <input>-fcs/pitch-error</input>
      <gain>fcs/gain</gain>
    </pure_gain>
    <!-- The trim is cleared on the wheels, and stands still while the stabilator is catching up. -->
    <switch name="fcs/trim-trigger">
      <default value="0"/>
      <test value="-1">fcs/flying eq 0</test>
      <test logic="OR" value="1">
        fcs/pitch-correction gt 0.05
        fcs/pitch-correction lt -0.05
      </test>
    </switch>
    <integrator name="fcs/automatic-trim">
      <input>fcs/pitch-correction</input>
      <c1 type="rect">0.4</c1>
      <trigger>fcs/trim-trigger</trigger>
    </integrator>
    <!-- The tables give the stabilator angle that balances each angle of attack and Mach number. -->
    <fcs_function name="fcs/stabilator-demand">
      <function>
        <sum>
          <p>fcs/pitch-correction</p>
          <p>fcs/automatic-trim</p>
          <product> <v>0.2</v> <p>fcs/pitch-trim-cmd-norm</p> </product>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
                -10  -0.1768
                 -5  -0.1447
                  0  -0.0957
                  5  -0.0560
                 10  -0.0393
                 15  -0.0445
                 20  -0.0723
                 25  -0.1256
                 30  -0.2108
                 35  -0.3387
                 40  -0.5298
            </tableData>
          </table>
          <product>
            <p>aero/alpha-rad</p>
            <table>
              <independentVar>velocities/mach</independentVar>
              <tableData>
                0.8   0.00
                0.9  -0.09
                1.0  -0.36
                1.1  -0.59
                1.2  -0.72
                1.4  -0.76
                1.6  -0.77
                2.0  -0.72
              </tableData>
            </table>
          </product>
        </sum>
      </function>
      <clipto> <min>-0.419</min> <max>0.183</max> </clipto>
    </fcs_function>
    <actuator name="fcs/stabilator">
      <input>fcs/stabilator-demand</input>
      <lag>30</lag>
      <rate_limit>0.698</rate_limit>
      <output>fcs/elevator-pos-rad</output>
    </actuator>
  </channel>

  <channel name="Roll">
    <!-- Radians a second at full stick: less at high alpha, and with the gear down. -->
    <fcs_function name="fcs/roll-rate-demand">
      <function>
        <product>
          <p>fcs/aileron-cmd-norm</p>
          <sum> <v>1</v> <product> <v>-0.5</v> <p>gear/gear-pos-norm</p> </product> </sum>
          <table>
            <independentVar>aero/alpha-deg</independentVar>
            <tableData>
               0  3.2
               5  3.2
              15  1.8
              30  0.6
            </tableData>
          </table>
        </product>
      </function>
    </fcs_function>
    <!-- The first term cancels the roll damping. -->
    <fcs_function name="fcs/aileron-demand">
      <function>
        <sum>
          <product> <v>1.4</v> <p>fcs/rate-per-g</p> <p>fcs/roll-rate-demand</p> </product>
          <product>
            <v>0.15</v>
            <p>fcs/gain</p>
            <difference> <p>fcs/roll-rate-demand</p> <p>velocities/p-rad_sec</p> </difference>
          </product>
        </sum>
      </function>
      <clipto> <min>-0.436</min> <max>0.436</max> </clipto>
    </fcs_function>
    <actuator name="fcs/aileron">
      <input>fcs/aileron-demand</input>
      <lag>48</lag>
      <rate_limit>1.745</rate_limit>
      <output>fcs/left-aileron-pos-rad</output>
    </actuator>
  </channel>

  <channel name="Yaw">
    <fcs_function name="fcs/rudder-demand">
      <function>
        <product>
          <p>fcs/gain</p>
          <sum>
            <product> <v>0.2</v> <p>fcs/rudder-cmd-norm</p> </product>
            <ifthen>
              <p>fcs/flying</p>
              <sum>
                <product> <v>-1.1</v> <p>aero/betadot-rad_sec</p> </product>
                <product> <v>-1.0</v> <p>aero/beta-rad</p> </product>
              </sum>
              <product> <v>0.5</v> <p>velocities/r-rad_sec</p> </product>
            </ifthen>
          </sum>
        </product>
      </function>
      <clipto> <min>-0.524</min> <max>0.524</max> </clipto>
    </fcs_function>
    <actuator name="fcs/rudder">
      <input>fcs/rudder-demand</input>
      <lag>40</lag>
      <rate_limit>1.431</rate_limit>
      <output>fcs/rudder-pos-rad</output>
    </actuator>
  </channel>
</system>

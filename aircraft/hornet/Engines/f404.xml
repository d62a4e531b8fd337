<?xml version="1.0"?>
<!--
  The sea-level static thrusts and fuel consumptions are published figures for the F404-GE-400.
  Idle thrust, spool rates and the lapse with speed and height are estimates: thrust follows the
  ambient pressure, with a ram gain that is greater in cold air, fitted to the aircraft's
  published top speed and ceiling.
-->
<turbine_engine name="F404-GE-400">
  <milthrust>10650</milthrust>
  <maxthrust>16000</maxthrust>
  <bypassratio>0.34</bypassratio>
  <!-- The turbine model's correction makes this 0.80 at full dry power at sea level. -->
  <tsfc>0.826</tsfc>
  <atsfc>1.91</atsfc>
  <idlen1>30</idlen1>
  <idlen2>63</idlen2>
  <maxn1>100</maxn1>
  <maxn2>100</maxn2>
  <augmented>1</augmented>
  <augmethod>2</augmethod>

  <function name="IdleThrust">
    <table>
      <independentVar lookup="row">velocities/mach</independentVar>
      <independentVar lookup="column">atmosphere/density-altitude</independentVar>
      <tableData>
             -5000      0  10000  20000  30000  36000  40000  50000  60000  70000
        0.0  0.054  0.045  0.031  0.021  0.013  0.010  0.008  0.005  0.003  0.002
        0.4  0.032  0.027  0.019  0.012  0.008  0.006  0.005  0.003  0.002  0.001
        0.8  0.011  0.009  0.006  0.004  0.003  0.002  0.002  0.001  0.001  0.000
        1.0  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
        1.2  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
        1.4  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
        1.6  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
        1.8  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
        2.0  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000  0.000
      </tableData>
    </table>
  </function>

  <function name="MilThrust">
    <table>
      <independentVar lookup="row">velocities/mach</independentVar>
      <independentVar lookup="column">atmosphere/density-altitude</independentVar>
      <tableData>
             -5000      0  10000  20000  30000  36000  40000  50000  60000  70000
        0.0  1.194  1.000  0.716  0.498  0.334  0.258  0.213  0.132  0.081  0.050
        0.4  1.137  0.952  0.688  0.483  0.327  0.254  0.209  0.130  0.080  0.050
        0.8  1.156  0.968  0.719  0.517  0.359  0.283  0.233  0.144  0.089  0.055
        1.0  1.194  1.000  0.756  0.553  0.390  0.309  0.255  0.158  0.098  0.060
        1.2  1.252  1.048  0.808  0.601  0.430  0.344  0.284  0.176  0.109  0.067
        1.4  1.328  1.112  0.874  0.662  0.480  0.388  0.320  0.198  0.122  0.076
        1.6  1.424  1.192  0.956  0.735  0.540  0.439  0.363  0.224  0.139  0.086
        1.8  1.538  1.288  1.051  0.820  0.610  0.499  0.412  0.255  0.158  0.097
        2.0  1.672  1.400  1.162  0.918  0.690  0.567  0.468  0.290  0.179  0.111
      </tableData>
    </table>
  </function>

  <function name="AugThrust">
    <table>
      <independentVar lookup="row">velocities/mach</independentVar>
      <independentVar lookup="column">atmosphere/density-altitude</independentVar>
      <tableData>
             -5000      0  10000  20000  30000  36000  40000  50000  60000  70000
        0.0  1.194  1.000  0.688  0.460  0.297  0.224  0.185  0.114  0.071  0.044
        0.4  1.181  0.989  0.693  0.472  0.310  0.237  0.196  0.121  0.075  0.046
        0.8  1.236  1.035  0.764  0.545  0.375  0.293  0.242  0.150  0.093  0.057
        1.0  1.290  1.080  0.824  0.605  0.426  0.337  0.279  0.172  0.107  0.066
        1.2  1.361  1.139  0.900  0.679  0.489  0.393  0.324  0.200  0.124  0.077
        1.4  1.449  1.213  0.993  0.770  0.566  0.459  0.379  0.234  0.145  0.090
        1.6  1.554  1.301  1.102  0.875  0.655  0.535  0.442  0.273  0.169  0.105
        1.8  1.676  1.403  1.228  0.996  0.757  0.623  0.515  0.318  0.197  0.122
        2.0  1.816  1.520  1.369  1.132  0.871  0.722  0.596  0.369  0.228  0.141
      </tableData>
    </table>
  </function>
</turbine_engine>

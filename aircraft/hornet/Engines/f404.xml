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
        0.0  1.194  1.000  0.707  0.485  0.322  0.247  0.204  0.126  0.078  0.048
        0.4  1.181  0.989  0.708  0.492  0.330  0.255  0.211  0.130  0.081  0.050
        0.8  1.236  1.035  0.768  0.552  0.383  0.301  0.249  0.154  0.095  0.059
        1.0  1.290  1.080  0.820  0.602  0.425  0.338  0.279  0.173  0.107  0.066
        1.2  1.361  1.139  0.887  0.665  0.478  0.384  0.317  0.196  0.121  0.075
        1.4  1.449  1.213  0.969  0.741  0.542  0.439  0.363  0.224  0.139  0.086
        1.6  1.554  1.301  1.065  0.831  0.617  0.504  0.416  0.257  0.159  0.098
        1.8  1.676  1.403  1.176  0.933  0.703  0.578  0.477  0.295  0.182  0.113
        2.0  1.816  1.520  1.302  1.049  0.799  0.661  0.546  0.338  0.209  0.129
      </tableData>
    </table>
  </function>
</turbine_engine>

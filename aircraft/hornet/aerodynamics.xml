<?xml version="1.0"?>
<!--
  Terms marked "public" tabulate the polynomials of Chakraborty, Seiler and Balas, which they
  fitted to NASA's F/A-18 High Alpha Research Vehicle for 0 to 60 degrees of angle of attack at
  low speed. Rows outside that range, and terms marked "estimate", are this project's estimates.

  Forces are in stability axes: X is drag and Z is lift. Moments are in body axes.
-->
<aerodynamics>
  <function name="aero/function/lift-mach">
    <description>Estimate: the lift slope peaks near Mach 1</description>
    <table>
      <independentVar>velocities/mach</independentVar>
      <tableData>
          0.6   1.0000
          0.8   1.0600
          0.9   1.1200
            1   1.1400
          1.1   1.0800
          1.2   1.0000
          1.4   0.8600
          1.6   0.7400
            2   0.5800
      </tableData>
    </table>
  </function>

  <function name="aero/function/control-mach">
    <description>Estimate: the controls weaken past Mach 1</description>
    <table>
      <independentVar>velocities/mach</independentVar>
      <tableData>
          0.6   1.0000
          0.8   1.0000
          0.9   1.0000
            1   0.9500
          1.1   0.8800
          1.2   0.8000
          1.4   0.6800
          1.6   0.6000
            2   0.4800
      </tableData>
    </table>
  </function>

  <function name="aero/function/sideslip-rad">
    <description>Estimate: the linear sideslip terms level off</description>
    <table>
      <independentVar>aero/beta-rad</independentVar>
      <tableData>
         -0.5  -0.5000
          0.5   0.5000
      </tableData>
    </table>
  </function>

  <function name="aero/function/in-plane">
    <description>Estimate: the angle of attack means nothing broadside on, as when parked in a gale</description>
    <table>
      <independentVar>aero/beta-deg</independentVar>
      <tableData>
        -90  0.00
        -75  0.09
        -60  0.33
        -30  1.00
         30  1.00
         60  0.33
         75  0.09
         90  0.00
      </tableData>
    </table>
  </function>

  <function name="aero/function/basic-lift">
    <description>Public</description>
    <table>
      <independentVar>aero/alpha-deg</independentVar>
      <tableData>
         -180   0.0000
         -135   0.8000
          -90   0.0000
          -45  -1.0000
          -20  -1.2000
          -10  -0.9200
           -5  -0.5050
            0  -0.0204
          2.5   0.2171
            5   0.4345
          7.5   0.6324
           10   0.8114
         12.5   0.9720
           15   1.1149
         17.5   1.2407
           20   1.3498
           25   1.5206
           30   1.6320
           35   1.6887
           40   1.6952
           50   1.5765
           60   1.3131
           90   0.0000
          135  -0.8000
          180   0.0000
      </tableData>
    </table>
  </function>

  <function name="aero/function/sideslip-squared">
    <product>
      <property>aero/function/sideslip-rad</property>
      <property>aero/function/sideslip-rad</property>
    </product>
  </function>

  <axis name="X" frame="STABILITY">
    <function name="aero/drag/basic">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>aero/function/in-plane</property>
        <property>metrics/Sw-sqft</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
             -180   0.1000
             -135   1.1000
              -90   1.9000
              -45   1.1000
              -20   0.4500
              -10   0.1500
               -5   0.0450
                0   0.0042
              2.5   0.0072
                5   0.0318
              7.5   0.0753
               10   0.1351
             12.5   0.2089
               15   0.2944
             17.5   0.3894
               20   0.4918
               25   0.7117
               30   0.9402
               35   1.1658
               40   1.3788
               50   1.7384
               60   1.9825
               90   2.0000
              135   1.1000
              180   0.1000
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/drag/friction">
      <description>Estimate: the public fit has almost no drag at small angles</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0190
                5   0.0170
               10   0.0060
               15   0.0000
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/drag/sideslip">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>aero/function/sideslip-squared</property>
        <value>0.6</value>
      </product>
    </function>
    <function name="aero/drag/stabilator">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/elevator-pos-rad</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0366
                5   0.0424
               10   0.0973
               15   0.1860
               20   0.2931
               30   0.5007
               40   0.5973
               50   0.4597
               60  -0.0352
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/drag/wave">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <table>
          <independentVar>velocities/mach</independentVar>
          <tableData>
              0.6   0.0000
              0.8   0.0000
              0.9   0.0030
                1   0.0190
              1.1   0.0260
              1.2   0.0270
              1.4   0.0260
              1.6   0.0250
                2   0.0250
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/drag/flaps">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/flap-pos-norm</property>
        <value>0.06</value>
      </product>
    </function>
    <function name="aero/drag/gear">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>gear/gear-pos-norm</property>
        <value>0.025</value>
      </product>
    </function>
    <function name="aero/drag/speed-brake">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/speedbrake-pos-norm</property>
        <value>0.04</value>
      </product>
    </function>
  </axis>

  <axis name="Y" frame="STABILITY">
    <function name="aero/side/sideslip">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>aero/beta-rad</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.7344
                5  -0.7127
               10  -0.6939
               15  -0.6781
               20  -0.6652
               30  -0.6482
               40  -0.6430
               50  -0.6495
               60  -0.6677
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/side/aileron">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/left-aileron-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.1656
                5  -0.1755
               10  -0.1654
               15  -0.1388
               20  -0.0990
               30   0.0065
               40   0.1239
               50   0.2263
               60   0.2863
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/side/rudder">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/rudder-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.2054
                5   0.2288
               10   0.2301
               15   0.2131
               20   0.1815
               30   0.0895
               40  -0.0162
               50  -0.1055
               60  -0.1489
          </tableData>
        </table>
      </product>
    </function>
  </axis>

  <axis name="Z" frame="STABILITY">
    <function name="aero/lift/basic">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>aero/function/in-plane</property>
        <property>metrics/Sw-sqft</property>
        <property>aero/function/basic-lift</property>
        <property>aero/function/lift-mach</property>
      </product>
    </function>
    <function name="aero/lift/sideslip">
      <description>Public: the leading term of its cos(2 beta / 3)</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>aero/function/basic-lift</property>
        <property>aero/function/sideslip-squared</property>
        <value>-0.222</value>
      </product>
    </function>
    <function name="aero/lift/stabilator">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/elevator-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.5725
                5   0.5888
               10   0.5727
               15   0.5330
               20   0.4783
               30   0.3590
               40   0.2844
               50   0.3243
               60   0.5484
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/lift/flaps">
      <description>Estimate</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>fcs/flap-pos-norm</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.5500
                5   0.5500
               10   0.5500
               15   0.5000
               20   0.4200
               30   0.2500
               40   0.1200
               50   0.0500
               60   0.0000
          </tableData>
        </table>
      </product>
    </function>
  </axis>

  <axis name="ROLL">
    <function name="aero/roll/sideslip">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/function/sideslip-rad</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.0556
                5  -0.0931
               10  -0.1279
               15  -0.1540
               20  -0.1673
               30  -0.1518
               40  -0.0954
               50  -0.0484
               60  -0.0971
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/roll/aileron">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>fcs/left-aileron-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.1424
                5   0.1360
               10   0.1264
               15   0.1143
               20   0.1006
               30   0.0714
               40   0.0451
               50   0.0280
               60   0.0266
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/roll/rudder">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>fcs/rudder-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0129
                5   0.0131
               10   0.0133
               15   0.0133
               20   0.0132
               30   0.0120
               40   0.0086
               50   0.0022
               60  -0.0080
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/roll/roll-rate">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/bi2vel</property>
        <property>velocities/p-aero-rad_sec</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.3540
                5  -0.3333
               10  -0.3125
               15  -0.2918
               20  -0.2710
               30  -0.2295
               40  -0.1881
               50  -0.1466
               60  -0.1051
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/roll/yaw-rate">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/bi2vel</property>
        <property>velocities/r-aero-rad_sec</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.1983
                5   0.2581
               10   0.3014
               15   0.3281
               20   0.3383
               30   0.3089
               40   0.2133
               50   0.0515
               60  -0.1766
          </tableData>
        </table>
      </product>
    </function>
  </axis>

  <axis name="PITCH">
    <function name="aero/pitch/basic">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>aero/function/in-plane</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/cbarw-ft</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
             -180   0.0000
             -135   0.3500
              -90   0.4500
              -45   0.0500
              -20  -0.1600
              -10  -0.1600
               -5  -0.1310
                0  -0.0866
              2.5  -0.0668
                5  -0.0518
              7.5  -0.0418
               10  -0.0367
             12.5  -0.0365
               15  -0.0412
             17.5  -0.0508
               20  -0.0654
               25  -0.1092
               30  -0.1726
               35  -0.2557
               40  -0.3584
               50  -0.6228
               60  -0.9658
               90  -1.0000
              135  -0.6000
              180   0.0000
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/pitch/stabilator">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/cbarw-ft</property>
        <property>fcs/elevator-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.9051
                5  -0.9263
               10  -0.9333
               15  -0.9261
               20  -0.9046
               30  -0.8190
               40  -0.6765
               50  -0.4772
               60  -0.2209
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/pitch/pitch-rate">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/cbarw-ft</property>
        <property>aero/ci2vel</property>
        <property>velocities/q-aero-rad_sec</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -4.1186
                5  -3.6385
               10  -3.9446
               15  -4.7789
               20  -5.8833
               30  -7.8701
               40  -7.8406
               50  -3.7303
               60   6.5254
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/pitch/mach">
      <description>Estimate: the lift moves aft past Mach 1</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/cbarw-ft</property>
        <property>aero/function/basic-lift</property>
        <table>
          <independentVar>velocities/mach</independentVar>
          <tableData>
              0.6   0.0000
              0.8   0.0000
              0.9  -0.0150
                1  -0.0600
              1.1  -0.0900
              1.2  -0.1000
              1.4  -0.0900
              1.6  -0.0800
                2  -0.0600
          </tableData>
        </table>
      </product>
    </function>
  </axis>

  <axis name="YAW">
    <function name="aero/yaw/sideslip">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/function/sideslip-rad</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0885
                5   0.0885
               10   0.0826
               15   0.0710
               20   0.0535
               30   0.0011
               40  -0.0745
               50  -0.1734
               60  -0.2955
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/yaw/aileron">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>fcs/left-aileron-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0104
                5   0.0131
               10   0.0116
               15   0.0071
               20   0.0007
               30  -0.0139
               40  -0.0235
               50  -0.0195
               60   0.0067
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/yaw/rudder">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>fcs/rudder-pos-rad</property>
        <property>aero/function/control-mach</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.0780
                5  -0.0759
               10  -0.0685
               15  -0.0588
               20  -0.0488
               30  -0.0343
               40  -0.0320
               50  -0.0403
               60  -0.0486
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/yaw/roll-rate">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/bi2vel</property>
        <property>velocities/p-aero-rad_sec</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0   0.0792
                5   0.0715
               10   0.0638
               15   0.0561
               20   0.0484
               30   0.0331
               40   0.0177
               50   0.0023
               60  -0.0131
          </tableData>
        </table>
      </product>
    </function>
    <function name="aero/yaw/yaw-rate">
      <description>Public</description>
      <product>
        <property>aero/qbar-psf</property>
        <property>metrics/Sw-sqft</property>
        <property>metrics/bw-ft</property>
        <property>aero/bi2vel</property>
        <property>velocities/r-aero-rad_sec</property>
        <table>
          <independentVar>aero/alpha-deg</independentVar>
          <tableData>
                0  -0.4326
                5  -0.4440
               10  -0.4554
               15  -0.4668
               20  -0.4782
               30  -0.5010
               40  -0.5238
               50  -0.5467
               60  -0.5695
          </tableData>
        </table>
      </product>
    </function>
  </axis>
</aerodynamics>

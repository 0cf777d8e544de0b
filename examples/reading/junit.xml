<testsuite name="evals" tests="30" failures="4">
  <testcase classname="evals" name="test_reply[0]"/>
  <testcase classname="evals" name="test_reply[1]"><failure message="wrong answer"/></testcase>
  <testcase classname="evals" name="test_reply[2]"/>
  <testcase classname="evals" name="test_reply[3]"/>
  <testcase classname="evals" name="test_reply[4]"/>
  <testcase classname="evals" name="test_reply[5]"/>
  <testcase classname="evals" name="test_reply[6]"/>
  <testcase classname="evals" name="test_reply[7]"/>
  <testcase classname="evals" name="test_reply[8]"/>
  <testcase classname="evals" name="test_reply[9]"><failure message="wrong answer"/></testcase>
  <testcase classname="evals" name="test_reply[10]"/>
  <testcase classname="evals" name="test_reply[11]"/>
  <testcase classname="evals" name="test_reply[12]"/>
  <testcase classname="evals" name="test_reply[13]"/>
  <testcase classname="evals" name="test_reply[14]"><failure message="wrong answer"/></testcase>
  <testcase classname="evals" name="test_reply[15]"/>
  <testcase classname="evals" name="test_reply[16]"/>
  <testcase classname="evals" name="test_reply[17]"/>
  <testcase classname="evals" name="test_reply[18]"/>
  <testcase classname="evals" name="test_reply[19]"/>
  <testcase classname="evals" name="test_reply[20]"/>
  <testcase classname="evals" name="test_reply[21]"/>
  <testcase classname="evals" name="test_reply[22]"><failure message="wrong answer"/></testcase>
  <testcase classname="evals" name="test_reply[23]"/>
  <testcase classname="evals" name="test_reply[24]"/>
  <testcase classname="evals" name="test_reply[25]"/>
  <testcase classname="evals" name="test_reply[26]"/>
  <testcase classname="evals" name="test_reply[27]"/>
  <testcase classname="evals" name="test_reply[28]"/>
  <testcase classname="evals" name="test_reply[29]"/>
</testsuite>

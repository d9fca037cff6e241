@echo off
rem Starts HeapQL on Windows.
setlocal

set "HEAPQL_JAVA=java"
if defined JAVA_HOME set "HEAPQL_JAVA=%JAVA_HOME%\bin\java.exe"
set "HEAPQL_LIB=%~dp0..\lib"

rem Some of these options are for later versions of Java only, and Java 17 is told to pass over them.
set "HEAPQL_OPTIONS=-XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:-UsePerfData"
set "HEAPQL_OPTIONS=%HEAPQL_OPTIONS% --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
set "HEAPQL_OPTIONS=%HEAPQL_OPTIONS% -Djdk.console=java.base"

rem The defaults yield to the options that the user gives the JVM, by whichever variable. A file of
rem options may choose a collector too, and the JVM refuses to start with two.
set "HEAPQL_GIVEN= %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %JAVA_OPTS% %_JAVA_OPTIONS% "
set "HEAPQL_GIVEN=%HEAPQL_GIVEN:"= %"
set "HEAPQL_TUNING=-XX:+UseParallelGC -XX:NewSize=48m -XX:NewRatio=80 -XX:InitialRAMPercentage=10"
if not "%HEAPQL_GIVEN:GC =%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="
if not "%HEAPQL_GIVEN: @=%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="
if not "%HEAPQL_GIVEN:VMOptionsFile=%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="
if not "%HEAPQL_GIVEN:-XX:Flags=%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="
if not "%HEAPQL_GIVEN:-Xmn=%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING="
if "%HEAPQL_GIVEN:MaxRAMPercentage=%"=="%HEAPQL_GIVEN%" set "HEAPQL_TUNING=%HEAPQL_TUNING% -XX:MaxRAMPercentage=50"

rem Output is UTF-8, so the console is set to that until the run ends.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "HEAPQL_CODE_PAGE=%%p"
chcp 65001 <nul >nul

"%HEAPQL_JAVA%" %HEAPQL_OPTIONS% %HEAPQL_TUNING% %JAVA_OPTS% -cp "%HEAPQL_LIB%\*;%HEAPQL_LIB%\js\*;%HEAPQL_LIB%\mcp\*" dev.heapql.cli.Main %*
set "HEAPQL_EXIT=%ERRORLEVEL%"

chcp %HEAPQL_CODE_PAGE% <nul >nul
exit /b %HEAPQL_EXIT%

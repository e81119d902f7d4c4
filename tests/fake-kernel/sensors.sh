# shellcheck shell=bash
# The sensors of four machines, for `boot`. Each function takes the GPU's folder in sysfs, and that of its card.
# The Arc cards' values follow the sysfs snapshots of LACT (MIT); the others are made up. `+VALUE STEP` moves: see sensors.c.

REASONS=(pl1 pl2 pl4 thermal ratl prochot vr_thermalert vr_tdc)
ASLEEP=1000000

# Usage: put FOLDER NAME=TEXT...
put() {
  local folder=$1 pair
  shift
  mkdir -p "$folder"
  for pair in "$@"; do echo "${pair#*=}" >"$folder/${pair%%=*}"; done
}

# Usage: throttle FOLDER STATUS_FILE STEM [REASON]
throttle() {
  local reason
  put "$1" "$2=$(($# > 3))"
  for reason in "${REASONS[@]}"; do echo 0 >"$1/$3$reason"; done
  [ $# = 3 ] || echo 1 >"$1/$3$4"
}

cpu_package() {
  local rapl=sys/class/powercap/intel-rapl range=262143328850
  put $rapl:0 name=package-0 max_energy_range_uj=$range "energy_uj=+91822410233 14000000 $range"
  put $rapl:0:0 name=core max_energy_range_uj=$range "energy_uj=+50317755012 7000000 $range"
  put $rapl:0:1 name=uncore max_energy_range_uj=$range "energy_uj=+4120448961 5000000 $range"
  put $rapl-mmio:0 name=package-0 energy_uj=91822410233
  put sys/class/hwmon/hwmon0 name=acpitz temp1_input=27000
  put sys/class/hwmon/hwmon4 name=coretemp 'temp1_label=Package id 0' temp1_input=81000 'temp2_label=Core 0' temp2_input=74000
}

sensors_of_none() { :; }

sensors_of_adl() {
  put "$2/gt/gt0" rps_act_freq_mhz=1150 rps_cur_freq_mhz=1400 rc6_enable=1 rc6_residency_ms=8412733
  put "$2" gt_act_freq_mhz=1150 gt_cur_freq_mhz=1400
  throttle "$2/gt/gt0" throttle_reason_status throttle_reason_ pl1
  cpu_package
}

sensors_of_a770() {
  put "$1/hwmon/hwmon2" name=i915 'energy1_input=+25637161804 9000000' in0_input=603 temp1_input=55000 fan1_input=0 \
    power1_max=190000000 power1_max_interval=28000 power1_rated_max=0
  put "$2/gt/gt0" rps_act_freq_mhz=600 rps_cur_freq_mhz=600 punit_req_freq_mhz=600 "rc6_residency_ms=+6534 $ASLEEP $((1 << 32))"
  throttle "$2/gt/gt0" throttle_reason_status throttle_reason_
}

sensors_of_lnl() {
  put "$1/tile0/gt0/freq0" act_freq=1650 cur_freq=1950
  put "$1/tile0/gt0/gtidle" name=gt0-rc idle_status=gt-c0 idle_residency_ms=5708894
  throttle "$1/tile0/gt0/freq0/throttle" status reason_ pl1
  put "$1/tile0/gt1/freq0" act_freq=0 cur_freq=400 rpn_freq=100 rp0_freq=1200
  put "$1/tile0/gt1/gtidle" name=gt1-mc idle_status=gt-c6 "idle_residency_ms=+6120441 $ASLEEP"
  cpu_package
}

sensors_of_b580() {
  put "$1/power" runtime_status=active
  put "$1/hwmon/hwmon5" name=xe energy1_label=card 'energy1_input=+11031745544 16000000' energy2_label=pkg \
    'energy2_input=+19014248107 6000000' fan1_input=1116 fan2_input=1235 fan3_input=0 \
    power1_label=card power1_cap=190000000 power1_cap_interval=15 power1_crit=380000000 \
    temp2_label=pkg temp2_input=54000 temp2_max=60000 temp3_label=vram temp3_input=56000 temp4_label=mctrl temp4_input=55000 \
    temp5_label=pcie temp5_input=58000 temp10_label=vram_ch_4 temp10_input=52000
  put "$1/tile0/gt0/freq0" act_freq=0 cur_freq=400
  put "$1/tile0/gt1/freq0" act_freq=0 cur_freq=1200 rpn_freq=400 rp0_freq=1500
  put "$1/tile0/gt0/gtidle" name=gt0-rc idle_status=gt-c6 "idle_residency_ms=+308607 $ASLEEP"
  put "$1/tile0/gt1/gtidle" name=gt1-mc idle_status=gt-c6 "idle_residency_ms=+312192 $ASLEEP"
  throttle "$1/tile0/gt0/freq0/throttle" status reason_
  echo none >"$1/tile0/gt0/freq0/throttle/reasons"
}

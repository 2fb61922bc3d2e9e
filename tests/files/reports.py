from mexhat_gui.files.report import build_report, iterate_report_chunks


def build_scenario_report(scenario, format):
    return "".join(iterate_report_chunks(build_report(scenario), format))

#include "builder/evaluate/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "builder/evaluate/chart.hpp"
#include "builder/plot/svg.hpp"
#include "schema/text.hpp"

namespace cisdex {
namespace {

constexpr std::size_t kMaxRows = 2000;
constexpr std::string_view kStyle = R"(
body { font: 14px/1.5 Helvetica, Arial, sans-serif; color: #222; max-width: 1320px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 22px; overflow-wrap: anywhere }
p { color: #555; max-width: 60em }
div { overflow: auto; max-height: 34em; margin-bottom: 2em }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th { position: sticky; top: 0; background: #f0f0f0 }
th, td { padding: 3px 8px; text-align: right; white-space: nowrap; border-bottom: 1px solid #e3e3e3 }
.text { text-align: left }
svg { max-width: 100%; height: auto; vertical-align: top }
)";

std::string html_table(const ResultTable& table) {
  std::vector<bool> is_text(table.columns.size());
  const auto shown = std::span(table.rows).first(std::min(table.rows.size(), kMaxRows));
  for (const auto& cells : shown) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i] != "." && !parse_number(cells[i])) is_text[i] = true;
    }
  }
  std::string html = fmt::format("<p>{}</p>\n<div><table>\n", xml_escaped(table.caption));
  const auto add = [&](std::string_view tag, const std::vector<std::string>& cells) {
    html += "<tr>";
    for (std::size_t i = 0; i < cells.size(); ++i) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, is_text[i] ? " class=\"text\"" : "",
                          xml_escaped(cells[i]));
    }
    html += "</tr>\n";
  };
  add("th", table.columns);
  for (const auto& cells : shown) add("td", cells);
  html += "</table></div>\n";
  if (shown.size() < table.rows.size()) {
    html += fmt::format("<p>These are the first {} of {} rows; the command prints them all.</p>\n",
                        shown.size(), table.rows.size());
  }
  return html;
}

}  // namespace

std::string html_report(const Evaluation& evaluation) {
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>{1}</style>\n<h1>{0}</h1>\n",
      xml_escaped(evaluation.title), kStyle);
  for (const ResultTable& table : evaluation.tables) html += html_table(table);
  for (const Plot& plot : evaluation.plots) html += draw_chart(plot);
  return html + "</html>\n";
}

}  // namespace cisdex

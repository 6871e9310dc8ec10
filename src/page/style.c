/* The style sheet of the page. */
#include "page/sections.h"

// clang-format off
static const char colours[] =
    ":root{color-scheme:light dark;--page:#f6f7f7;--card:#fff;--ink:#17232a;--soft:#5a6a73;--rule:#dfe5e8;--c0:#0f6f8f;"
    "--c1:#d2691e;--c2:#3b8a4a;--c3:#9250b8;--c4:#c23b66;--c5:#7d7420;--fault:#c0302b;--doubt:#a35e00;--passed:#22784a}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--page:#10171b;--card:#182228;--ink:#e3eaee;--soft:#97a8b2;"
    "--rule:#2a3840;--c0:#58b9dc;--c1:#f0a05a;--c2:#74c784;--c3:#c596e6;--c4:#f084a8;--c5:#cfc562;--fault:#ff8a80;"
    "--doubt:#f2b84b;--passed:#6fd09b}}\n"
    ".c0,.remark{--c:var(--c0)}.c1{--c:var(--c1)}.c2{--c:var(--c2)}.c3{--c:var(--c3)}.c4{--c:var(--c4)}.c5{--c:var(--c5)}\n"
    ".fault{--c:var(--fault)}.doubt{--c:var(--doubt)}.passed{--c:var(--passed)}\n";

static const char text[] =
    "*{box-sizing:border-box}body{margin:0;background:var(--page);color:var(--ink);"
    "font:15px/1.5 system-ui,Inter,'Segoe UI',sans-serif;overflow-wrap:anywhere}\n"
    "main{max-width:70rem;margin:auto;padding:2rem clamp(.8rem,3vw,2rem)}\n"
    "h1{font-size:2rem;line-height:1.2;margin:0}h2{font-size:1.25rem;margin:2.4rem 0 .7rem}\n"
    "h3{font-size:.9rem;font-weight:600;margin:0}p{margin:.4rem 0;max-width:52rem}ul{list-style:none;margin:0;padding:0}\n"
    "small,.fine,footer{color:var(--soft);font-size:.85rem;font-weight:400}footer{margin-top:2.5rem}\n"
    "code,.settings{font-family:ui-monospace,Menlo,Consolas,monospace;font-size:.85em}code{white-space:nowrap}\n"
    "details{margin-top:.9rem}summary{cursor:pointer;color:var(--c0);font-weight:600;margin-bottom:.5rem}\n"
    "dl{margin:0}dl div{display:grid;grid-template-columns:9rem 1fr;gap:0 1rem;padding:.25rem 0;"
    "border-bottom:1px solid var(--rule);break-inside:avoid}dt{color:var(--soft)}dd{margin:0}\n"
    ".settings{columns:24rem;gap:2rem}.settings div{grid-template-columns:3fr 2fr}\n"
    ".notes{list-style:disc;padding-left:1.2rem}\n";

static const char heading[] =
    ".brand{color:var(--c0);font-weight:600;font-size:.8rem;letter-spacing:.08em;text-transform:uppercase}\n"
    ".state{font-size:.85rem;font-weight:600;color:var(--c);border:1.5px solid;border-radius:1rem;padding:.15rem .7rem;"
    "margin-left:.4rem;vertical-align:.35em;white-space:nowrap}.system{font-size:1.1rem;color:var(--soft)}\n"
    ".tags,.tiles,.key,.course{display:flex;flex-wrap:wrap;gap:.4rem}.tags{margin:.8rem 0 1.1rem}\n"
    ".tags li{background:var(--card);border:1px solid var(--rule);border-radius:.4rem;padding:.1rem .6rem;font-size:.9rem}\n"
    ".progress{height:.45rem;border-radius:1rem;background:var(--rule);overflow:hidden}\n"
    ".progress i{display:block;height:100%;background:var(--c)}\n"
    ".course{gap:0 1.4rem;max-width:none}.course span{color:var(--soft)}\n"
    ".findings li{display:flex;gap:.7rem;margin-bottom:.5rem;padding:.65rem .9rem;background:var(--card);"
    "border:1px solid var(--rule);border-left:4px solid var(--c);border-radius:.4rem;break-inside:avoid}\n"
    ".findings p{margin:0;max-width:60rem}.findings i{flex:none;width:1.2rem;height:1.2rem;margin-top:.12rem;border-radius:50%;"
    "background:var(--c);color:var(--card);font-style:normal;font-weight:700;font-size:.75rem;line-height:1.2rem;text-align:center}\n"
    ".findings.passed{margin-top:.7rem}.findings.passed li{background:none;border:0;margin:0;padding:.15rem 0}\n"
    ".findings.passed i{background:none;color:var(--c);font-size:1rem}\n"
    ".tiles{gap:.3rem 2.2rem;color:var(--soft)}.tiles b{font-size:1.6rem;color:var(--ink)}\n";

static const char figures[] =
    ".figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(25rem,100%),1fr));gap:.9rem}\n"
    "figure{margin:0;padding:.8rem 1.2rem .3rem .9rem;background:var(--card);border:1px solid var(--rule);"
    "border-radius:.6rem;break-inside:avoid}figcaption{min-height:3.2rem}figcaption p{margin:0}\n"
    "figcaption b{font-size:1.3rem}figcaption small{margin-left:.4rem}\n"
    ".plot{position:relative;height:11rem;margin:.7rem 0 1.3rem 3.9rem;border-bottom:1px solid var(--soft)}\n"
    ".plot svg,.readings{position:absolute;inset:0;width:100%;height:100%}.plot .cut{position:absolute;height:100%}\n"
    ".cut{--hatch:repeating-linear-gradient(135deg,var(--rule) 0 1.5px,transparent 1.5px 6px)}.plot .cut{background:var(--hatch)}\n"
    ".plot span,.axis{font-size:.72rem;color:var(--soft);white-space:nowrap}.plot span{position:absolute}\n"
    ".bottom span{right:100%;padding-right:.45rem;transform:translateY(50%)}.bottom{position:absolute;inset:0}\n"
    ".bottom hr{position:absolute;width:100%;margin:0;border:0;border-top:1px solid var(--rule)}\n"
    ".left span{top:100%;padding-top:.25rem;transform:translateX(-50%);"
    "background:linear-gradient(var(--soft),var(--soft)) top/1px 4px no-repeat}\n"
    ".axis{text-align:center;margin:0 0 0 3.9rem}\n"
    "polyline{fill:none;vector-effect:non-scaling-stroke;stroke-linejoin:round}\n"
    ".curve{stroke:var(--c);stroke-width:1.3;stroke-linecap:round}.dot{stroke-width:6}polygon{fill:var(--c0);opacity:.2}\n"
    "polyline.fit{stroke:var(--ink);stroke-width:1.1}polyline.target{stroke:var(--c1);stroke-width:1.6;stroke-dasharray:6 5}\n"
    ".readings{display:flex}.readings i{flex:1}.readings i:hover{background:#8883}\n"
    ".readings i:hover:after{content:attr(data-v);position:absolute;right:0;bottom:100%;font-size:.8rem;font-style:normal;"
    "background:var(--ink);color:var(--card);padding:0 .4rem;border-radius:.3rem;white-space:nowrap}\n"
    ".key{gap:0 1rem;font-size:.85rem;color:var(--soft)}.legend{margin-bottom:.7rem}\n"
    ".key li:before{content:'';display:inline-block;width:1.1rem;margin-right:.35rem;vertical-align:middle;"
    "border-top:2px solid var(--c,transparent)}.key .fit:before{border-top:1px solid var(--ink)}\n"
    ".key .target:before{border-top:2px dashed var(--c1)}.key .band:before{height:.7rem;background:var(--c0);opacity:.2}\n"
    ".key .cut:before{height:.8rem;border:1px solid var(--rule);background:var(--hatch)}\n";

static const char tables[] =
    ".scroll{overflow-x:auto}table{width:100%;border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .5rem;text-align:right;border-bottom:1px solid var(--rule)}td,thead th{white-space:nowrap}\n"
    "th{font-weight:400}thead th{color:var(--soft);font-size:.8rem}tr>:first-child{text-align:left;padding-left:0}\n"
    "tbody th{min-width:6.5rem}tbody tr:hover{background:var(--card)}.error,.unit{text-align:left}.error{padding-left:0}\n"
    "td.unit,#means td.wide{color:var(--soft)}.spark{width:6rem;height:1.1rem;vertical-align:middle}\n"
    ".bar{width:45%}.bar i{display:block;height:.7rem;min-width:1px;border-radius:2px;background:var(--c0)}\n"
    "@media screen and (min-width:46rem){#means table{table-layout:fixed}tr>:first-child{width:22%}}\n"
    "@media screen and (max-width:46rem){.wide{display:none}dl div{grid-template-columns:1fr}}\n"
    "@media print{:root{--page:#fff;font-size:12px;-webkit-print-color-adjust:exact;print-color-adjust:exact}"
    "body{font-size:11px}main{padding:0}h2,summary,.legend{break-after:avoid}tr,#speed{break-inside:avoid}"
    ".figures{grid-template-columns:1fr 1fr}details:not([open]){display:none}}\n";
// clang-format on

void put_style(FILE *out)
{
    fprintf(out, "<style>\n%s%s%s%s%s</style>\n", colours, text, heading, figures, tables);
}

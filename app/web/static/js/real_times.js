// Real dates and times, shown and entered in the reader's own zone.

const inWords = new Intl.DateTimeFormat("en-GB", { weekday: "long", day: "numeric", month: "long", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
const two = (number) => String(number).padStart(2, "0");

function show() {
  for (const time of document.querySelectorAll("time[data-local]")) time.textContent = inWords.format(new Date(time.dateTime));
}

const onTheWall = (at) => ({ date: `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())}`, time: `${two(at.getHours())}:${two(at.getMinutes())}` });

/** With the zone's offset on that very day, which summer time may make other than today's. */
function stampOf(at) {
  const { date, time } = onTheWall(at);
  const ahead = -at.getTimezoneOffset();
  return `${date}T${time}:00${ahead < 0 ? "-" : "+"}${two(Math.floor(Math.abs(ahead) / 60))}:${two(Math.abs(ahead) % 60)}`;
}

for (const group of document.querySelectorAll("[data-real-time]")) {
  const { realTime } = group.dataset;
  const was = realTime ? onTheWall(new Date(realTime)) : {};
  for (const [name, value] of Object.entries(was)) group.elements[name].defaultValue = value;
  group.querySelector("small").textContent = `In your own time zone, ${inWords.resolvedOptions().timeZone.replaceAll("_", " ")}.`;
  group.narrow = ({ date, time }) => {
    if (date === undefined) return undefined;
    // What is not a date is sent as NaNs, for the API to refuse by name.
    return date === was.date && time === was.time ? realTime : stampOf(new Date(`${date}T${time}`));
  };
}

show();
document.addEventListener("drawn", show);

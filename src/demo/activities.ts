import type { Cells } from "../engine/importing/records.ts";

/** No days means every day. */
type Activity = readonly [
  name: string,
  days: string,
  starts: string,
  minutes: number,
  ages: readonly [least?: number, most?: number],
  price: number,
  description: string,
];

// biome-ignore format: a row for each activity
const PROGRAMMES: Readonly<Record<string, readonly Activity[]>> = {
  "beach-resort": [
    ["Sunrise yoga", "", "07:00", 60, [14], 0, "On the north deck. Mats are provided."],
    ["Kids club", "", "09:30", 180, [4, 12], 0, "Crafts, games and sandcastles with our staff."],
    ["Reef snorkelling", "tue thu sat", "10:00", 150, [8], 55, "By boat, with a guide and all gear."],
    ["Teen surf school", "mon wed fri", "14:00", 120, [13, 17], 45, "Small groups, on soft boards."],
    ["Family beach walk", "", "16:30", 45, [], 0, "Shells and shore birds, at a toddler's pace."],
    ["Rum tasting", "fri sat", "18:30", 75, [21], 40, "Five Caribbean rums in the Lantern Bar."],
  ],
  "mountain-lodge": [
    ["Guided ridge hike", "mon wed sat", "08:30", 240, [12], 35, "Eight miles, with a packed lunch."],
    ["Junior rangers", "tue thu sat sun", "10:00", 120, [5, 11], 15, "Animal tracks and shelter building."],
    ["Rock climbing", "thu sun", "13:00", 180, [16], 80, "Top-rope routes with an instructor."],
    ["Stargazing", "", "21:00", 60, [], 0, "Telescopes and hot chocolate on the terrace."],
  ],
  "cape-harbour": [
    ["Harbour kayaking", "mon wed fri sun", "07:30", 120, [10], 550, "Double kayaks, weather permitting."],
    ["Winelands day trip", "tue sat", "09:00", 480, [18], 1650, "Three estates, with lunch."],
    ["Penguin outing", "thu sun", "09:30", 240, [], 700, "By minibus to the colony and back."],
    ["Young cooks", "wed sat", "15:00", 90, [6, 14], 220, "Baking with the pastry chef."],
  ],
  "city-inn": [
    ["Canal walk", "", "10:00", 90, [], 0, "Leaves from the lobby."],
    ["City bicycle tour", "wed sat sun", "13:30", 180, [12], 29, "Bicycle and helmet included."],
    ["Brewery evening", "thu fri", "19:00", 120, [18], 34, "A tour and four tastings."],
  ],
};

export function demoActivities(property: string): Cells[] {
  return (PROGRAMMES[property] ?? []).map(([name, days, starts, minutes, ages, price, description]) => ({
    activity_id: name.toLowerCase().replaceAll(" ", "-"),
    name,
    property,
    description,
    days,
    start_time: starts,
    duration_minutes: minutes,
    min_age: ages[0] ?? null,
    max_age: ages[1] ?? null,
    price,
  }));
}

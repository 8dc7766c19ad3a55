import { encode } from "uqr";
import type { Markup } from "../../../engine/pages/components.tsx";

const QUIET_ZONE_MODULES = 4;

export function QrCode({ text, label }: { text: string; label: string }): Markup {
  const { data, size } = encode(text, { ecc: "M", border: QUIET_ZONE_MODULES });
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={squares.join("")} />
    </svg>
  );
}

// Reads single settings from a Word file's XML.

export function elements(xml: string, name: string): string[] {
  return xml.split(`<w:${name} `).slice(1);
}

export function attribute(xml: string, name: string): string | undefined {
  return new RegExp(`w:${name}="([^"]{0,100})"`).exec(xml)?.[1];
}

export function value(xml: string, name: string): string | undefined {
  return new RegExp(`<w:${name} w:val="([^"<]{0,100})"`).exec(xml)?.[1];
}

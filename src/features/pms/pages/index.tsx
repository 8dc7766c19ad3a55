export const pages: Pages = { sections: [sendAgainSection] };

// How the scripts of a page find each other. None of this is part of the API.

declare global {
  /** From skep.js. */
  var SkepSite: Omit<typeof import('./site'), 'loadPage'>;
  var SkepPage: typeof import('../page/main').page | undefined;
  var SkepCourse: typeof import('../course/main').course | undefined;
}

export {};

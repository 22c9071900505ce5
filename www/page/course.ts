// Loads the course when a lesson is opened.
type Course = typeof import('../course/main');

declare const COURSE_FILE: string;

let course: Course;

/** Goes through `fetch`, which skep.html answers from the files packed into it. */
export async function loadCourse(): Promise<Course['lessons']> {
  const response = await fetch(COURSE_FILE);
  if (!response.ok) throw new Error(`Could not load ${COURSE_FILE}: ${response.status}`);
  course = await import(URL.createObjectURL(new Blob([await response.arrayBuffer()], { type: 'text/javascript' })));
  return course.lessons;
}

export const markdownToHtml = (markdown: string): string => course.toHtml(markdown);

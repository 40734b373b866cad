/** @file Takes a link, which has no secret, to the address at which this browser last had the board. */

const path = localStorage.getItem('elbowroom.path');
if (path && path !== location.pathname) location.replace(path + location.hash);

export {};
